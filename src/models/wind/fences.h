/* Porous sheets, of any bearing and thinner than a cell, that slow the wind through them. */
#ifndef MODELS_WIND_FENCES_H
#define MODELS_WIND_FENCES_H

#include "geometry/panels.h"
#include "grid/serialise.h"

typedef struct Fences {
    const Grid *grid;
    Program *program;
    Buffer *faces; /* FenceFace */
    int count;
    RowShare share; /* of the domain's faces */
} Fences;

void fences_init(Fences *fences, const Grid *grid, const Panels *panels);

void fences_clear_jumps(const Fences *fences);

/* Once a step, from the grid's velocity. */
void fences_find_jumps(const Fences *fences, double seconds);

/* Adds their loss to `next`, a velocity that has been advanced by `seconds`. */
void fences_resist(const Fences *fences, Buffer *const next[AXIS_COUNT], double seconds);

#endif
