/* Finite volumes for snow that the air carries: advection, settling and eddy diffusion, by
 * Spalding's (1972) hybrid scheme. Rates are in m/s through a whole face.
 *
 * The host defines DIFFUSES as 1 if there is an eddy viscosity, and LATERAL as 1 if level strain
 * meets a further one. Both are over h. */
#ifndef MODELS_SNOW_SCALAR_CL
#define MODELS_SNOW_SCALAR_CL

#include "grid/lanes.cl"
#include "models/snow/shared.h"

/* Both cells at a face must find the same flux through it, to the last bit. */
#pragma OPENCL FP_CONTRACT OFF

#define AIRFLOW                                                                        \
    IN(float)                                                                          \
    u, IN(float) v, IN(float) w, IN(uchar) open_x, IN(uchar) open_y, IN(uchar) open_z, \
        IN(float) viscosity, IN(float) lateral, IN(uchar) roles, float settling
#define THAT_AIRFLOW u, v, w, open_x, open_y, open_z, viscosity, lateral, roles, settling

/* At which a face passes snow along its axis, and back. */
typedef struct FaceRates {
    Floats forward;
    Floats backward;
} FaceRates;

/* For the low face of cell i. Nothing diffuses out of the grid's own air. */
INLINE FaceRates rates_at(Layout grid, AIRFLOW, int axis, Index i) {
    const Index j = i - stride(grid, axis);
    const Floats speed = axis == AXIS_X   ? LOAD(u, i)
                         : axis == AXIS_Y ? LOAD(v, i)
                                          : LOAD(w, i) - settling;
    const Floats open = LOAD(axis == AXIS_X   ? open_x
                             : axis == AXIS_Y ? open_y
                                              : open_z,
                             i) *
                        (1.0f / FACE_OPEN);
    const Floats mixing =
        DIFFUSES ? LOAD(viscosity, i) + LOAD(viscosity, j) +
                       (LATERAL && axis != AXIS_Z ? LOAD(lateral, i) + LOAD(lateral, j) : -0.0f)
                 : 0;
    const Floats size = magnitude(speed);
    const Floats both =
        size + only_if(LOAD(roles, i) * LOAD(roles, j) > 0, larger(mixing - size, 0));
    const FaceRates rates = {0.5f * open * (both + speed), 0.5f * open * (both - speed)};
    return rates;
}

/* The share of a cell's plan on which snow lands; if negative, that is under a ceiling. */
INLINE Floats floor_area(Layout grid, IN(uchar) open_z, Index i) {
    return (LOAD(open_z, i + stride(grid, AXIS_Z)) - LOAD(open_z, i)) * (1.0f / FACE_OPEN);
}

/* Through the side 2 axis + end of cell i: forward is outwards. */
INLINE FaceRates rates_through(Layout grid, AIRFLOW, int side, Index i) {
    const int axis = side / 2;
    const FaceRates rates = rates_at(grid, THAT_AIRFLOW, axis, i + side % 2 * stride(grid, axis));
    const FaceRates turned = {rates.backward, rates.forward};
    return side % 2 ? rates : turned;
}

INLINE Index cell_across(Layout grid, int side, Index i) {
    return side % 2 ? i + stride(grid, side / 2) : i - stride(grid, side / 2);
}

INLINE Ints units_out(Layout grid, IN(float) concentrations, AIRFLOW, float units, int side,
                      Index i) {
    const FaceRates rates = rates_through(grid, THAT_AIRFLOW, side, i);
    return TO_INTS(units * (rates.forward * LOAD(concentrations, i) -
                            rates.backward * LOAD(concentrations, cell_across(grid, side, i))));
}

#define UNITS_OUT(side) units_out(grid, concentrations, THAT_AIRFLOW, units, side, i)

/* Adds up a term for each side of a cell. */
#define SUM_OVER_SIDES(term) \
    (term(0) + term(1) + (HAS_Y ? term(2) + term(3) : 0) + term(4) + term(5))

/* From a rate times a concentration, in kg/m3, to the units that pass in a step. */
INLINE float units_per_rate(const TransportParameters *parameters) {
    return parameters->units_per_flux * parameters->cell;
}

#endif
