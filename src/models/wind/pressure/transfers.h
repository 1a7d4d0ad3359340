/* Restriction and prolongation between the multigrid's levels. */
#ifndef MODELS_WIND_PRESSURE_TRANSFERS_H
#define MODELS_WIND_PRESSURE_TRANSFERS_H

#include "models/wind/pressure/multigrid_level.h"

/* Whether the transfers from this level go on through the next without stopping. */
static inline bool skips_next(const MultigridLevel *level) {
    return level->axis == AXIS_Z && level->sweeps && !level[1].sweeps && level[1].axis == AXIS_Y;
}

static inline const MultigridLevel *next_of(const MultigridLevel *level) {
    return level + 1 + skips_next(level);
}

/* On a level that every rank holds whole, each gets the parts that the others have filled. */
void gather_level(const Grid *grid, const MultigridLevel *level, Buffer *field);

/* The level's residual becomes the right side of next_of it, whose solution then corrects its
 * guess. */
void restrict_to_next(const Grid *grid, const MultigridLevel *level);
void prolong_from_next(const Grid *grid, const MultigridLevel *level);

#endif
