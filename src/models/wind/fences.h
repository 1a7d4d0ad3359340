/* Porous sheets, of any bearing and thinner than a cell, that slow the wind through them. */
#ifndef MODELS_WIND_FENCES_H
#define MODELS_WIND_FENCES_H

#include "grid/serialise.h"

/* A parallelogram: the corner plus any shares of the two edges. In metres from the domain's lowest
 * corner. */
typedef struct Panel {
    Vec3 corner;
    Vec3 along;
    Vec3 up;
    double porosity;
} Panel;

typedef struct Panels {
    Panel *at;
    size_t count;
    size_t capacity;
} Panels;

typedef struct Fences {
    const Grid *grid;
    Program *program;
    Buffer *faces; /* FenceFace */
    int count;
    RowShare share; /* of the domain's faces */
} Fences;

void fences_init(Fences *fences, const Grid *grid, const Panels *panels);

/* Once a step, from the grid's velocity. */
void fences_find_jumps(const Fences *fences, double seconds);

/* Adds their loss to `next`, a velocity that has been advanced by `seconds`. */
void fences_resist(const Fences *fences, Buffer *const next[AXIS_COUNT], double seconds);

#endif
