/* Structs that callers fill, perhaps as an older release declared them. */
#ifndef API_SIZED_H
#define API_SIZED_H

#include "world/world.h"

/* Copies as much of `given`, which starts with its size, as both sides know of. The rest of
 * `target` keeps its defaults. NULL copies nothing. */
void sized_copy(void *target, size_t target_size, const void *given);

SimOptions sized_options(const flurry_sim_options *given);

#endif
