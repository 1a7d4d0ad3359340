/* The pressure operator on any level: (A x)_i is the sum over a cell's faces of the face's
 * conductance times (x_i - x beyond it). The host defines CONDUCTANCE as their type.
 *
 * `air` is the mean conductance of a cell's faces. It is 0 in solids and ghosts, and so also serves
 * as their mask. */
#ifndef MODELS_WIND_POISSON_OPERATOR_CL
#define MODELS_WIND_POISSON_OPERATOR_CL

#include "grid/grid.cl"

#define CONDUCTANCES IN(CONDUCTANCE) c_x, IN(CONDUCTANCE) c_y, IN(CONDUCTANCE) c_z

INLINE float outflow_along(IN(CONDUCTANCE) c, IN(float) x, Index i, Index step) {
    return c[i] * (x[i] - x[i - step]) + c[i + step] * (x[i] - x[i + step]);
}

INLINE float apply(Layout grid, CONDUCTANCES, IN(float) x, Index i) {
    return outflow_along(c_x, x, i, stride(grid, AXIS_X)) +
           (HAS_Y ? outflow_along(c_y, x, i, stride(grid, AXIS_Y)) : 0) +
           outflow_along(c_z, x, i, stride(grid, AXIS_Z));
}

#endif
