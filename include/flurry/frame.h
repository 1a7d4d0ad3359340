/* What there is to draw. Positions here are in metres from the domain's origin, so that floats
 * keep their precision on a site in map coordinates. */
#ifndef FLURRY_FRAME_H
#define FLURRY_FRAME_H

#include "flurry/sim.h"

typedef struct flurry_mesh {
    const float *positions;  /* x, y, z a vertex */
    const float *normals;    /* x, y, z a vertex, of unit length; NULL for solids */
    const uint32_t *indices; /* three a triangle */
    const uint8_t *colours;  /* sRGB red, green, blue a triangle; NULL for snow */
    size_t vertex_count;
    size_t triangle_count;
} flurry_mesh;

typedef struct flurry_frame {
    /* x, y, z and a size a flake. The size is in (0, 1] and stays with the flake; 0 marks an empty
     * slot. The count is 0 while the feature "flakes" is off. */
    const float *flakes;
    size_t flake_count;

    /* x, y, z, spacing, then u, v, w, speed an arrow, on a lattice `spacing` metres apart. The
     * speed is negative inside solids. The count is 0 while "velocity_arrows" is off. */
    const float *arrows;
    size_t arrow_count;

    /* Closed and wound outwards, with its underside just inside the solids. Never NULL. */
    const flurry_mesh *snow;
    uint64_t snow_revision; /* changes when `snow` does */
} flurry_frame;

typedef enum flurry_frame_mode {
    FLURRY_FRAME_LATEST, /* the newest data that has arrived; waits for nothing */
    FLURRY_FRAME_EXACT   /* the state after the last step, snow surface included */
} flurry_frame_mode;

/* The frame and all it points to stay valid until the next call. */
flurry_status flurry_sim_frame(flurry_sim *sim, flurry_frame_mode mode, const flurry_frame **frame,
                               flurry_error *error);

/* The triangles of all solid entities as they were modelled: possibly open, of either winding, and
 * reaching beyond the domain. The pointer stays valid; what it points to changes with
 * flurry_sim_info.solids_revision. */
const flurry_mesh *flurry_sim_solids(const flurry_sim *sim);

/* Where a ray first meets a solid, the snow of the last frame or the bottom of the domain, inside
 * the domain; in 2D, where it crosses the plane. False if it does not. */
bool flurry_sim_pick(const flurry_sim *sim, const float origin[3], const float direction[3],
                     float hit[3]);

#endif
