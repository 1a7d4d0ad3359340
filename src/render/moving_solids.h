/* The solids that move, as OpenGL holds them: where they are now. */
#ifndef RENDER_MOVING_SOLIDS_H
#define RENDER_MOVING_SOLIDS_H

#include "render/crease.h"
#include "render/gl.h"

/* Start from {0}. */
typedef struct MovingSolids {
    Vertices vertices; /* as the other solids' */
    SolidVertex *at_rest, *moved;
    float (*shifts)[4][3]; /* that each mover had when they were last moved */
    uint64_t movers_revision;
    uint64_t moves; /* changes when `vertices` do */
} MovingSolids;

flurry_status moving_solids_update(MovingSolids *solids, const flurry_frame *frame,
                                   flurry_error *error);
void moving_solids_release(MovingSolids *solids);

#endif
