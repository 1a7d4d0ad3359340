/* What the operating system knows: time, memory and the terminal. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* Seconds since an arbitrary moment, never running backwards. Not for physics. */
double system_seconds(void);

void system_sleep(double seconds);

double system_memory_bytes(void);

/* The most memory that this process has held so far. */
double system_peak_bytes(void);

bool system_is_terminal(FILE *stream);

#endif
