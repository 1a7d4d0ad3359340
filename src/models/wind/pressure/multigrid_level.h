/* A level of the multigrid. */
#ifndef MODELS_WIND_PRESSURE_MULTIGRID_LEVEL_H
#define MODELS_WIND_PRESSURE_MULTIGRID_LEVEL_H

#include "grid/grid.h"
#include "models/wind/shared.h"

/* Each level is the one before it halved along one axis: z, y, x and round again. Only the level
 * that ends a round is smoothed; those between just pass values on. */
typedef struct MultigridLevel {
    Layout layout;
    Layout own; /* the cells that come of this rank's on the level before; see plan_multigrid */
    Program *program; /* these three are for this level's type of conductance, or for its weights */
    Program *transfer_program;
    Program *smoothing_program;
    int sweeps; /* 0 if it is not smoothed */
    int axis;   /* how the next level is made from this one */
    Halving halving;

    /* A large level that is not smoothed needs its conductances only until the next is made, so it
     * has them in the grid's scratch arrays. */
    Buffer *conductance[AXIS_COUNT];
    bool is_in_scratch;
    Buffer *weights; /* bytes, which the transfers of such a level use instead */

    Buffer *air; /* where smoothed; see kernels/models/wind/pressure/poisson_operator.cl */
    Buffer *right_side;
    Buffer *solution; /* the same as right_side where not smoothed */
    Buffer *spare;
} MultigridLevel;

enum { MOST_MULTIGRID_LEVELS = 64 };

/* Jacobi sweeps with these weights make a Chebyshev polynomial. It damps evenly the modes with
 * eigenvalues from 2 down to a bound, which more sweeps can afford to lower. */
static inline double weight_of(const MultigridLevel *level, int sweep) {
    const double lowest = 0.6 / level->sweeps;
    const double middle = (2 + lowest) / 2;
    return 1 / (middle + (2 - middle) * cos(PI * (sweep + 0.5) / level->sweeps));
}

#endif
