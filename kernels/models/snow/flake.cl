/* What the kernels that inject flakes and move them share. */
#ifndef MODELS_SNOW_FLAKE_CL
#define MODELS_SNOW_FLAKE_CL

#include "grid/random.cl"
#include "models/snow/marks.cl"

/* Set in a flake's amount until its first move, which is only part of a step. */
#define NEWBORN 0x80000000u

/* A velocity, and how much each component gains across one cell in its own direction. */
typedef struct Drift {
    float3 velocity;
    float3 gain;
} Drift;

/* The wind in a cell, each component linear between its two faces (Pollock 1988). Unlike a
 * trilinear one, this field has the grid's own divergence, so flakes do not clump. */
INLINE Drift wind_at(Layout grid, global const float *u, global const float *v,
                     global const float *w, Index i, float3 share) {
    const float3 low = (float3)(u[i], HAS_Y ? v[i] : 0, w[i]);
    const float3 high =
        (float3)(u[i + 1], HAS_Y ? v[i + stride(grid, AXIS_Y)] : 0, w[i + stride(grid, AXIS_Z)]);
    const Drift drift = {low + share * (high - low), high - low};
    return drift;
}

/* An active voxel above the snow surface keeps a flake where the air is so calm that it would fall
 * straight down anyway. A looser test heaps a whole wall's snow at its foot. */
INLINE bool is_caught(const SurfaceLookup *lookup, int3 cell, float surface, float3 wind,
                      Snowfall fall) {
    const float calm = 0.1f * fall.fall_speed;
    return cell.z > surface && dot(wind, wind) < calm * calm &&
           is_active(lookup, cell, fall.is_moore);
}

/* `free_slots` is a stack: its height, and then the slots. */
INLINE void free_slot(global Flake *flakes, global uint *free_slots, uint slot) {
    const Flake empty = {0};
    flakes[slot] = empty;
    free_slots[atomic_inc(free_slots) + 1] = slot;
}

/* For the new flake that has `before` others ahead of it in this step. */
INLINE uint slot_for_injected(global const uint *free_slots, uint before) {
    return free_slots[free_slots[0] - before];
}

/* A random number in [0, 1) that does not depend on the flake's slot. */
INLINE float chance_of(Flake flake) {
    return unit_of(hash_of(as_uint(flake.x) + as_uint(flake.y), as_uint(flake.z)));
}

/* Keeps a coordinate in its cell in spite of rounding. */
INLINE float place_in(int cell, float share) {
    return fmin(cell + share, as_float(as_int(cell + 1.0f) - 1));
}

#endif
