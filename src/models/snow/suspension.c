#include "models/snow/suspension.h"

Program *suspension_program(const Grid *grid, const Settings *settings, const char *file) {
    const Turbulence turbulence = settings->wind.turbulence;
    const bool has_lateral = turbulence == TURBULENCE_RANS && grid->shape.dimensions == 3;
    return grid_program(
        grid, file,
        label_format("-DDIFFUSES=%d -DLATERAL=%d", turbulence != TURBULENCE_NONE, has_lateral)
            .text);
}

void suspension_init(Suspension *suspension, const Saltation *saltation) {
    suspension->saltation = saltation;
    suspension->program = suspension_program(saltation->snowpack->grid, saltation->settings,
                                             "models/snow/suspension.cl");
    suspension_follow_covers(suspension);
}

void suspension_follow_covers(const Suspension *suspension) {
    const Snowpack *snowpack = suspension->saltation->snowpack;
    const Layout *layout = &snowpack->grid->layout;
    LAUNCH(suspension->program, "assign_roles", range_block(layout, 0), LAYOUT(layout),
           suspension->roles, snowpack->covers);
    grid_exchange(snowpack->grid, layout, suspension->roles);
    LAUNCH(suspension->program, "mark_own_roles", range_block(layout, 0), LAYOUT(layout),
           suspension->roles);
}

void suspension_step(Suspension *suspension, const Airflow *air,
                     const TransportParameters *parameters) {
    const Saltation *saltation = suspension->saltation;
    const Snowpack *snowpack = saltation->snowpack;
    const Grid *grid = snowpack->grid;
    const Layout *layout = &grid->layout;
    const float units = parameters->units_per_flux * parameters->cell;
    LAUNCH(suspension->program, "find_concentrations", range_faces(layout), LAYOUT(layout),
           suspension->concentrations, suspension->loads,
           AIRFLOW(grid, air, suspension, SETTLING_SPEED), units);
    grid_exchange(grid, layout, suspension->concentrations);
    LAUNCH(suspension->program, "carry_loads", range_faces(layout), LAYOUT(layout),
           suspension->loads, suspension->concentrations,
           AIRFLOW(grid, air, suspension, SETTLING_SPEED), units);
    LAUNCH(suspension->program, "cross_boundaries", range_columns(layout), LAYOUT(layout),
           suspension->loads, suspension->concentrations,
           AIRFLOW(grid, air, suspension, SETTLING_SPEED), saltation->fluxes, snowpack->segments,
           snowpack->counters, BY_VALUE(TransportParameters, parameters));
    LAUNCH(suspension->program, "exchange_with_saltation", snowpack_range(snowpack),
           LAYOUT(&grid->domain), suspension->loads, saltation->arrivals, saltation->fluxes,
           snowpack->surfaces, snowpack->surface_count, saltation->winds->winds,
           suspension->concentrations, grid->open[AXIS_Z], suspension->roles, SETTLING_SPEED,
           BY_VALUE(TransportParameters, parameters));
    suspension->is_running = true;
}

void suspension_stop(Suspension *suspension) {
    const Snowpack *snowpack = suspension->saltation->snowpack;
    const Layout *layout = &snowpack->grid->layout;
    if (suspension->is_running) {
        LAUNCH(suspension->program, "settle_all", range_columns(layout), LAYOUT(layout),
               suspension->loads, suspension->concentrations, snowpack->surfaces,
               snowpack->segments, snowpack->counters);
    }
    suspension->is_running = false;
}
