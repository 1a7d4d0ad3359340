/* For Flurry's importers, which are programs of their own: talking to the library that started
 * them, and work that may crash or never end. No part of the library itself. */
#ifndef BASE_SYSTEM_ISOLATION_H
#define BASE_SYSTEM_ISOLATION_H

#include <stdbool.h>
#include <stddef.h>

/* From now on only isolation_send reaches the library. The process leaves no core, takes no more
 * than the machine's memory, and ends with its parent. */
void isolation_begin(void);

/* All that the library sends, and a zero. It is never freed; NULL if memory runs out. */
char *isolation_receive(size_t *bytes);

/* Ends the process if the library has stopped listening. */
void isolation_send(const void *data, size_t bytes);

/* Ends the process, by SIGPROF, once it has had that much more of the processor; 0 lifts that. */
void isolation_limit_time(double seconds);

/* Fresh memory, at addresses that depend only on the calls before. NULL if there is none. */
void *isolation_map(size_t bytes);

typedef enum Outcome { OUTCOME_DONE, OUTCOME_CRASHED, OUTCOME_TOO_SLOW } Outcome;
typedef void IsolatedJob(void *context, size_t index);

/* Does the job for each index from `*index` up to `end`, in a copy of this process. After any
 * outcome but the first, `*index` is the one that failed. */
Outcome isolation_run(IsolatedJob *job, void *context, size_t *index, size_t end);

#endif
