/* Jacobi sweeps on a level of the multigrid. */
#ifndef MODELS_WIND_PRESSURE_SMOOTHING_H
#define MODELS_WIND_PRESSURE_SMOOTHING_H

#include "models/wind/pressure/multigrid_level.h"

/* Sweeps go back and forth between two arrays. This is the one that holds the guess when that many
 * swaps are still to come before the end of the cycle. */
static inline Buffer *guess_before(const MultigridLevel *level, int swaps) {
    return swaps % 2 ? level->spare : level->solution;
}

/* The guess at the bottom of the V, which the coarse correction is added to in one more swap. */
static inline Buffer *rough_guess(const MultigridLevel *level) {
    return guess_before(level, level->sweeps + 1);
}

/* What is passed down to the next level, and later replaced by what comes up from it. */
static inline Buffer *passing(const MultigridLevel *level) {
    return level->sweeps ? guess_before(level, level->sweeps) : level->solution;
}

/* From a zero guess to the rough one, and its residual. */
void smooth_going_down(const Grid *grid, const MultigridLevel *level);

/* From the corrected guess to the solution, with its ghosts. */
void smooth_going_up(const Grid *grid, const MultigridLevel *level);

#endif
