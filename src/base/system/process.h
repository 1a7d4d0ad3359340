/* Other programs, started without a shell and fed through their standard input. */
#ifndef BASE_SYSTEM_PROCESS_H
#define BASE_SYSTEM_PROCESS_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Process Process;

/* `words` ends with NULL, and its first is looked for on the PATH. What the program writes to
 * standard output is discarded; its standard error is ours. */
flurry_status process_start(const char *const *words, Process **process, flurry_error *error);

/* False if the program has stopped reading. */
bool process_feed(Process *process, const void *data, size_t bytes);

/* Ends its input, waits for it and frees `process`. True if it succeeded. */
bool process_finish(Process *process);

/* Starts a program that reads all of `input`, and then answers on the same socket. */
flurry_status process_start_filter(const char *const *words, const void *input, size_t bytes,
                                   Process **process, flurry_error *error);

/* False if its answer ends before so many bytes. */
bool process_read(Process *process, void *data, size_t bytes);

/* Ends it whatever it is doing, and frees `process`. */
void process_abandon(Process *process);

#endif
