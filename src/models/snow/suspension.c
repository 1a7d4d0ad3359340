#include "models/snow/suspension.h"

static Label definitions_for(const Grid *grid, const Settings *settings) {
    const Turbulence turbulence = settings->wind.turbulence;
    const bool has_lateral = turbulence == TURBULENCE_RANS && grid->shape.dimensions == 3;
    return label_format("-DDIFFUSES=%d -DLATERAL=%d", turbulence != TURBULENCE_NONE, has_lateral);
}

Program *suspension_program(const Grid *grid, const Settings *settings, const char *file) {
    return grid_scalar_program(grid, file, definitions_for(grid, settings).text);
}

void suspension_init(Suspension *suspension, const Saltation *saltation, Mixing mixing) {
    const Grid *grid = saltation->snowpack->grid;
    suspension->saltation = saltation;
    suspension->mixing = mixing;
    suspension->program =
        suspension_program(grid, saltation->settings, "models/snow/suspension.cl");
    suspension->sweep_program = grid_wide_program(grid, "models/snow/suspension_sweep.cl",
                                                  definitions_for(grid, saltation->settings).text);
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

static Buffer *const *find_concentrations(const Suspension *suspension, const Layout *layers,
                                          float units) {
    const Grid *grid = suspension->saltation->snowpack->grid;
    LAUNCH(suspension->sweep_program, "find_concentrations", range_runs(layers), LAYOUT(layers),
           grid->scratch[0], suspension->loads, AIRFLOW(grid, suspension, SETTLING_SPEED), units);
    return grid->scratch;
}

static float units_per_rate(const TransportParameters *parameters) {
    return parameters->units_per_flux * parameters->cell;
}

/* The loads are those of the last step's length. */
Buffer *const *suspension_find_concentrations(const Suspension *suspension, const Layout *layers) {
    const double seconds = suspension->saltation->last_step;
    const TransportParameters last = saltation_parameters(
        suspension->saltation, &(TransportStep){.storm_seconds = seconds > 0 ? seconds : 1});
    return find_concentrations(suspension, layers, units_per_rate(&last));
}

void suspension_step(Suspension *suspension, const TransportParameters *parameters) {
    const Saltation *saltation = suspension->saltation;
    const Snowpack *snowpack = saltation->snowpack;
    const Grid *grid = snowpack->grid;
    const Layout *layout = &grid->layout;
    Buffer *concentrations = *find_concentrations(suspension, layout, units_per_rate(parameters));
    grid_exchange(grid, layout, concentrations);
    LAUNCH(suspension->sweep_program, "carry_loads", range_runs(layout), LAYOUT(layout),
           suspension->loads, concentrations, AIRFLOW(grid, suspension, SETTLING_SPEED),
           units_per_rate(parameters));
    LAUNCH(suspension->program, "cross_boundaries", range_columns(layout), LAYOUT(layout),
           suspension->loads, concentrations, AIRFLOW(grid, suspension, SETTLING_SPEED),
           saltation->fluxes, SEGMENTS(snowpack), snowpack->counters,
           BY_VALUE(TransportParameters, parameters));
    LAUNCH(suspension->program, "exchange_with_saltation", snowpack_range(snowpack),
           LAYOUT(&grid->domain), suspension->loads, saltation->arrivals, saltation->fluxes,
           snowpack->surfaces, snowpack->surface_count, saltation->winds->winds, concentrations,
           grid->open[AXIS_Z], suspension->roles, SETTLING_SPEED,
           BY_VALUE(TransportParameters, parameters));
    suspension->is_running = true;
}

void suspension_stop(Suspension *suspension) {
    const Snowpack *snowpack = suspension->saltation->snowpack;
    const Layout *layout = &snowpack->grid->layout;
    if (suspension->is_running) {
        LAUNCH(suspension->program, "settle_all", range_columns(layout), LAYOUT(layout),
               suspension->loads, snowpack->surfaces, SEGMENTS(snowpack), snowpack->counters);
    }
    suspension->is_running = false;
}
