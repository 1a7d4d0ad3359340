/* Random numbers without state: hashes of a seed, a step and a global id. */
#ifndef GRID_RANDOM_CL
#define GRID_RANDOM_CL

#include "grid/grid.cl"

/* The multipliers are those of Wellons's "lowbias32" search. */
INLINE uint scramble(uint bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return bits ^ bits >> 16;
}

INLINE uint hash_of(uint a, uint b) {
    return scramble(scramble(a) + b * 0x9e3779b9u);
}

/* In [0, 1). */
INLINE float unit_of(uint bits) {
    return (bits >> 8) * 0x1p-24f;
}

/* Point `index` of a sequence that covers the unit square far more evenly than chance would, from
 * a start chosen by `bits`. It steps by the inverse powers of the plastic number (Roberts 2018). */
INLINE float2 even_point(uint bits, uint index) {
    return (float2)(unit_of(bits + index * 0xc13fa9a9u),
                    unit_of(scramble(bits) + index * 0x91e10da5u));
}

#endif
