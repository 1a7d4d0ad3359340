/* What the kernels that bear flakes and move them share. */
#ifndef SNOW_FLAKE_CL
#define SNOW_FLAKE_CL

#include "common/random.cl"
#include "snow/bed.cl"

/* Set in a flake's amount until its first move, which is only part of a step. */
#define NEWBORN 0x80000000u

/* The wind in a cell, each component linear between its two faces (Pollock 1988). Unlike a
 * trilinear one, this field has the grid's own divergence, so flakes do not clump. */
INLINE float3 wind_at(Layout grid, global const float *u, global const float *v,
                      global const float *w, Index i, float3 share) {
    return (float3)(mix(u[i], u[i + 1], share.x),
                    HAS_Y ? mix(v[i], v[i + stride(grid, AXIS_Y)], share.y) : 0,
                    mix(w[i], w[i + stride(grid, AXIS_Z)], share.z));
}

/* An active voxel above the bed keeps a flake if the air there is too calm to carry it off. */
INLINE bool is_caught(uchar marks, int z, float bed, float3 wind, float fall_speed) {
    return marks & MARK_ACTIVE && z > bed && dot(wind, wind) < fall_speed * fall_speed;
}

INLINE void free_slot(global Flake *flakes, global uint *free_slots, global uint *counters,
                      uint slot) {
    const Flake empty = {0};
    flakes[slot] = empty;
    free_slots[atomic_inc(counters + COUNTER_FREE_SLOTS)] = slot;
}

/* Keeps a coordinate in its cell in spite of rounding. */
INLINE float place_in(int cell, float share) {
    return fmin(cell + share, as_float(as_int(cell + 1.0f) - 1));
}

#endif
