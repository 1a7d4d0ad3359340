/* Slime mould: agents that lay a trail, sense it ahead and to each side, and turn towards it. */
#ifndef MODELS_SLIME_SLIME_H
#define MODELS_SLIME_SLIME_H

#include "models/slime/rules.h"

/* An array for each member, by slot. */
typedef struct Agents {
    Buffer *x, *z;   /* ints: places */
    Buffer *heading; /* ushorts */
    Buffer *belly;   /* ushorts */
    Buffer *meal;    /* uints: where it last ate, or NO_MEAL, or UNBORN */
} Agents;

typedef struct Slime {
    const Plane *plane;
    Layout map;
    Agents agents;
    Buffer *trails[MOST_SPECIES]; /* uints */
    Buffer *food;                 /* ushorts */
    Buffer *open;                 /* bytes: 1 where agents may be, and 0 in the ghosts */

    Buffer *scent, *spare; /* scratch, as large as a trail */
    Buffer *directions;
    Program *agent_program, *trail_program, *picture_program;
} Slime;

extern const PlaneModel slime_model;

#endif
