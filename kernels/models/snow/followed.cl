/* Pictures follow some of the flakes through the sorts. */
#ifndef MODELS_SNOW_FOLLOWED_CL
#define MODELS_SNOW_FOLLOWED_CL

#include "grid/grid.cl"

/* Where the nth began. These slots are scattered, so that any leading part of them is a fair
 * sample. It is now `strayed[n]` slots from there. */
INLINE uint first_slot_of(uint n, uint capacity) {
    const uint prime = 2654435761u;
    return (ulong)n * prime % capacity;
}

#endif
