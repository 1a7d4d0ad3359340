#include "models/wind/coarse_wind.h"

#include "models/wind/wind.h"

/* Cells that it keeps along each axis, and in all. */
enum { LEAST_COARSE_SIDE = 6, LEAST_COARSE_CELLS = 2000 };

bool coarse_wind_is_possible(const GridShape *fine) {
    bool can = (double)fine->size[AXIS_X] * fine->size[AXIS_Y] * fine->size[AXIS_Z] >=
                   ldexp(LEAST_COARSE_CELLS, fine->dimensions) &&
               fine->size[fine->split.axis] / 2 >=
                   THINNEST_BLOCK * (fine->split.cuts + 1) * (fine->split.cuts > 0);
    for (int axis = 0; axis < AXIS_COUNT; axis += fine->dimensions == 3 ? 1 : 2) {
        can = can && fine->size[axis] >= 2 * LEAST_COARSE_SIDE &&
              !(fine->periodic[axis] && fine->size[axis] % 2);
    }
    return can;
}

static GridShape coarsened(const GridShape *fine) {
    GridShape shape = *fine;
    shape.cell *= 2;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        shape.size[axis] = (shape.size[axis] + 1) / 2;
    }
    return shape;
}

void coarse_wind_init(CoarseWind *coarse, const Wind *fine, Device *device) {
    const GridShape shape = coarsened(&fine->grid->shape);
    grid_init(&coarse->grid, device, &shape);
    coarse->grid.is_short_lived = true;
    coarse->program = nest_program(&coarse->grid);
    nest_coarsen_openings(coarse->program, fine->grid, &coarse->grid);
    wind_init(&coarse->wind, &coarse->grid, fine->fields.settings, fine->panels, fine->parent);
}

void coarse_wind_prolong(const CoarseWind *coarse, Wind *fine) {
    const Wind *wind = &coarse->wind;
    const double speed = inflow_present_speed(&wind->inflow);
    const CoarseFlow flow = {&coarse->grid, wind->turbulence.energy, wind->turbulence.dissipation,
                             speed > 0 ? inflow_present_speed(&fine->inflow) / speed : 1,
                             fine->settings->roughness};
    nest_sample_interior(coarse->program, &flow, fine->grid,
                         projection_conductance(&fine->projection), fine->turbulence.energy,
                         fine->turbulence.dissipation);
    nest_sample_pressure(coarse->program, &flow, wind->projection.pressure,
                         projection_air(&wind->projection), fine->grid, fine->projection.pressure,
                         projection_air(&fine->projection));
    turbulence_find_viscosity(&fine->turbulence);
}
