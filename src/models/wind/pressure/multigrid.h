/* A symmetric V-cycle that approximates the inverse of the operator of the pressure's Poisson
 * equation. */
#ifndef MODELS_WIND_PRESSURE_MULTIGRID_H
#define MODELS_WIND_PRESSURE_MULTIGRID_H

#include "models/wind/pressure/coarse_cycle.h"

typedef struct Multigrid {
    const Grid *grid;
    MultigridLevel levels[MOST_MULTIGRID_LEVELS];
    int level_count;
    int first_coarse; /* the level from which on the cycle is one launch */
    CoarseCycle coarse;
} Multigrid;

double multigrid_bytes(const Layout *layout, Split split);

/* The caller fills the first level's conductances, which are bytes, and then calls the updates. */
void multigrid_init(Multigrid *multigrid, const Grid *grid);

/* After any change to those conductances. */
void multigrid_update_finest(const Multigrid *multigrid);

/* Coarse levels that are out of date make the cycle less apt, never wrong, so this can wait. It
 * works in the scratch arrays. */
void multigrid_update_coarse(const Multigrid *multigrid);

/* After the conductances of every level have been written from outside. */
void multigrid_follow_conductances(const Multigrid *multigrid);

/* Solves roughly, from a zero guess. `right_side` must be zero in ghosts and solids. It also works
 * in the last scratch array. */
void multigrid_cycle(Multigrid *multigrid, Buffer *right_side, Buffer *solution, Buffer *spare);

#endif
