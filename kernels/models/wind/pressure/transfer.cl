/* The transfers between a level of the multigrid and the level halved along one axis.
 *
 * Halving keeps every other cell. A cell that is not kept takes its value from the two beside it,
 * in proportion to its conductances to them, so nothing is ever interpolated through a wall,
 * however thin. The host defines CONDUCTANCE as their type. */
#ifndef MODELS_WIND_PRESSURE_TRANSFER_CL
#define MODELS_WIND_PRESSURE_TRANSFER_CL

#include "grid/grid.cl"

/* a / (a + b), and 0 if both are. */
INLINE float share_of(float a, float b) {
    return a / (a + b + 1e-20f);
}

/* What the two cells beside the kept one at i give it, as shares of their values. */
#define LOW_SHARE(c, i, step) share_of((c)[i], (c)[(i) - (step)])
#define HIGH_SHARE(c, i, step) share_of((c)[(i) + (step)], (c)[(i) + 2 * (step)])

INLINE float restricted(IN(float) residual, IN(CONDUCTANCE) c, Index i, Index step) {
    return residual[i] + LOW_SHARE(c, i, step) * residual[i - step] +
           HIGH_SHARE(c, i, step) * residual[i + step];
}

/* The transpose, for a fine cell that is `place` cells from the first that is kept. A kept cell
 * lies "between" its coarse cell and the same again; the trace added to its conductances covers the
 * case of none. */
INLINE float interpolated(float to_low, float low, float to_high, float high, Index place) {
    const float weight = to_low + one_if(!(place & 1)) * 1e-6f;
    return (weight * low + to_high * high) / (weight + to_high + 1e-20f);
}

/* For the fine cell at i. The coarse cell of the first that is kept is at `line`. */
#define PROLONGED(correction, c, i, step, line, coarse_step, place)                                \
    interpolated((c)[i], (correction)[(line) + ((place) >> 1) * (coarse_step)], (c)[(i) + (step)], \
                 (correction)[(line) + (((place) + 1) >> 1) * (coarse_step)], place)

INLINE float prolonged(IN(float) correction, IN(CONDUCTANCE) c, Index i, Index step, Index line,
                       Index coarse_step, Index place) {
    return PROLONGED(correction, c, i, step, line, coarse_step, place);
}

#endif
