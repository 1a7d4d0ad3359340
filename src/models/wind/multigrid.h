/* A symmetric V-cycle that approximates the inverse of the operator of the pressure's Poisson
 * equation. */
#ifndef MODELS_WIND_MULTIGRID_H
#define MODELS_WIND_MULTIGRID_H

#include "grid/grid.h"
#include "models/wind/shared.h"

/* Each level is the one before it halved along one axis: z, y, x and round again. Only the level
 * that ends a round is smoothed; those between just pass values on. */
typedef struct MultigridLevel {
    Layout layout;
    Layout own; /* the cells that come of this rank's on the level before; see plan_multigrid */
    Program *program; /* for this level's type of conductance */
    int sweeps;       /* 0 if it is not smoothed */
    int axis;         /* how the next level is made from this one */
    Halving halving;

    Buffer *conductance[AXIS_COUNT];
    Buffer *air; /* where smoothed; see kernels/models/wind/poisson_operator.cl */
    Buffer *right_side;
    Buffer *solution; /* the same as right_side where not smoothed */
    Buffer *spare;
} MultigridLevel;

enum { MOST_MULTIGRID_LEVELS = 64 };

typedef struct Multigrid {
    const Grid *grid;
    MultigridLevel levels[MOST_MULTIGRID_LEVELS];
    int level_count;
} Multigrid;

double multigrid_bytes(const Layout *layout, Split split);

/* The caller fills the first level's conductances, which are bytes, and then calls the updates. */
void multigrid_init(Multigrid *multigrid, const Grid *grid);

/* After any change to those conductances. */
void multigrid_update_finest(const Multigrid *multigrid);

/* Coarse levels that are out of date make the cycle less apt, never wrong, so this can wait. */
void multigrid_update_coarse(const Multigrid *multigrid);

/* After the conductances of every level have been written from outside. */
void multigrid_follow_conductances(const Multigrid *multigrid);

/* Solves roughly, from a zero guess. `right_side` must be zero in ghosts and solids. */
void multigrid_cycle(Multigrid *multigrid, Buffer *right_side, Buffer *solution, Buffer *spare);

#endif
