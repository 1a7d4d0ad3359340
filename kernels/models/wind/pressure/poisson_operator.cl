/* The pressure operator on any level: (A x)_i is the sum over a cell's faces of the face's
 * conductance times (x_i - x beyond it). The host defines CONDUCTANCE as their type.
 *
 * `air` is the mean conductance of a cell's faces. It is 0 in solids and ghosts, and so also serves
 * as their mask. As a byte it is FACE_OPEN only where all the faces are. */
#ifndef MODELS_WIND_PRESSURE_POISSON_OPERATOR_CL
#define MODELS_WIND_PRESSURE_POISSON_OPERATOR_CL

#include "grid/lanes.cl"

#define CONDUCTANCES IN(CONDUCTANCE) c_x, IN(CONDUCTANCE) c_y, IN(CONDUCTANCE) c_z
#define FACES (2 * DIMENSIONS)

/* Most cells of the finest level lie in open air, or have none. There a processor spares itself the
 * conversions and the division. */
INLINE bool air_is(IN(CONDUCTANCE) air, Index i, uchar value) {
    return sizeof(CONDUCTANCE) == 1 && lanes_are((global const uchar *)air, i, value);
}

/* Bytes count as shares of FACE_OPEN, so that an open face weighs exactly 1 on either way. */
#define UNIT (sizeof(CONDUCTANCE) == 1 ? FACE_OPEN : 1)

INLINE Floats outflow_along(IN(CONDUCTANCE) c, IN(float) x, Index i, Index step, bool is_open) {
    const Floats low = LOAD(x, i) - LOAD(x, i - step);
    const Floats high = LOAD(x, i) - LOAD(x, i + step);
    return is_open ? low + high
                   : LOAD(c, i) * (1.0f / UNIT) * low + LOAD(c, i + step) * (1.0f / UNIT) * high;
}

INLINE Floats apply(Layout grid, CONDUCTANCES, IN(float) x, Index i, bool is_open) {
    Floats sum = outflow_along(c_x, x, i, stride(grid, AXIS_X), is_open) +
                 outflow_along(c_z, x, i, stride(grid, AXIS_Z), is_open);
    if (HAS_Y) {
        sum += outflow_along(c_y, x, i, stride(grid, AXIS_Y), is_open);
    }
    return UNIT * sum;
}

/* `from` - A x where there is air, and else 0. */
INLINE Floats remainder_of(Layout grid, CONDUCTANCES, IN(CONDUCTANCE) air, IN(float) x, Floats from,
                           Index i) {
    if (air_is(air, i, FACE_OPEN)) {
        return from - apply(grid, c_x, c_y, c_z, x, i, true);
    }
    if (air_is(air, i, 0)) {
        return 0;
    }
    const Floats remainder = from - apply(grid, c_x, c_y, c_z, x, i, false);
    return LOAD(air, i) > 0 ? remainder : 0;
}

/* `weight` over the diagonal, or 0 where there is no air. Sweeps wait for memory, so a byte and a
 * division cost them less than a float. */
INLINE Floats relaxation(float weight, Floats air) {
    return weight * (1.0f / FACES) * air / (air * air + 1e-6f / (FACES * FACES));
}

/* x after a Jacobi sweep. */
INLINE Floats swept(Layout grid, CONDUCTANCES, IN(CONDUCTANCE) air, IN(float) x, IN(float) b,
                    float weight, Index i) {
    if (air_is(air, i, FACE_OPEN)) {
        return LOAD(x, i) + relaxation(weight, FACE_OPEN) *
                                (LOAD(b, i) - apply(grid, c_x, c_y, c_z, x, i, true));
    }
    if (air_is(air, i, 0)) {
        return LOAD(x, i);
    }
    return LOAD(x, i) + relaxation(weight, LOAD(air, i)) *
                            (LOAD(b, i) - apply(grid, c_x, c_y, c_z, x, i, false));
}

#endif
