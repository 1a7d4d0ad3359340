/* Work in a process of its own, for a library that a damaged file can crash or hang. */
#ifndef BASE_SYSTEM_FORKED_CALL_H
#define BASE_SYSTEM_FORKED_CALL_H

#include "base/text.h"

typedef flurry_status ForkedWork(void *state, Text *output, flurry_error *error);

/* Calls `work` in a copy of this process that prints nothing and has so many seconds of processor
 * time. What comes back is its status, its error, its output, and the bytes of `state`. If it dies
 * instead, that is bad input. */
flurry_status forked_call(ForkedWork *work, void *state, size_t state_bytes, int seconds,
                          Text *output, flurry_error *error);

#endif
