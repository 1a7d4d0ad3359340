#include "models/wind/turbulence_model.h"

#include "base/array.h"

/* The parts that the grid's scratch arrays play. */
enum { SHEAR, AFTER_SHEAR = AXIS_COUNT, PRODUCTION = AFTER_SHEAR, LEAST_RATE };

_Static_assert(AFTER_SHEAR + 2 == WALL_STRESS,
               "the next viscosity replaces the stress on the walls");

/* In cells: the height at which the eddies that the grid holds carry half the ground's stress. */
static const double resolved_height = 2.5;

static Scales scales_of(const TurbulenceModel *turbulence, double seconds) {
    const double cell = turbulence->grid->shape.cell;
    return (Scales){(float)cell, (float)(seconds / cell),
                    (float)(turbulence->settings->roughness / cell)};
}

/* From three scratch arrays in a row. */
static void adopt_k_epsilon(TurbulenceModel *turbulence, int first) {
    Buffer *const *next = turbulence->grid->scratch + first;
    fences_damp_turbulence(turbulence->fences, next[0], next[2], turbulence->energy,
                           turbulence->viscosity);
    grid_adopt_scratch(turbulence->grid, first, &turbulence->energy);
    grid_adopt_scratch(turbulence->grid, first + 1, &turbulence->dissipation);
    grid_adopt_scratch(turbulence->grid, first + 2, &turbulence->viscosity);
    boundary_fill_turbulence(turbulence->conditions, turbulence->energy, turbulence->dissipation,
                             turbulence->viscosity, turbulence->lateral);
}

static void advance_k_epsilon(TurbulenceModel *turbulence, double seconds) {
    const Grid *grid = turbulence->grid;
    const Scales scales = scales_of(turbulence, seconds);
    LAUNCH(turbulence->model_program, "advance_k_epsilon", range_runs(&grid->layout),
           LAYOUT(&grid->layout), XYZ(grid->scratch + AFTER_SHEAR), turbulence->lateral,
           turbulence->energy, turbulence->dissipation, turbulence->viscosity, XYZ(grid->velocity),
           XYZ(grid->open), turbulence->walls.distances, BY_VALUE(Scales, &scales),
           XYZ(grid->scratch + SHEAR));
    adopt_k_epsilon(turbulence, AFTER_SHEAR);
}

void turbulence_init(TurbulenceModel *turbulence, const Projection *projection,
                     const Fences *fences, const WindSettings *settings) {
    Grid *grid = turbulence->grid = projection->grid;
    turbulence->conditions = projection->conditions;
    turbulence->fences = fences;
    turbulence->settings = settings;
    turbulence->stress_program = grid_stencil_program(
        grid, "models/wind/stresses.cl", turbulence->lateral ? "-DLATERAL=1" : "-DLATERAL=0");
    turbulence->model_program =
        grid_stencil_program(grid,
                             settings->turbulence == TURBULENCE_RANS ? "models/wind/k_epsilon.cl"
                                                                     : "models/wind/subgrid.cl",
                             "");
    wall_function_init(&turbulence->walls, projection, settings);
    turbulence_follow_walls(turbulence);
    turbulence_restart(turbulence);
}

void turbulence_restart(TurbulenceModel *turbulence) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        buffer_clear(turbulence->force[axis]);
    }
    if (turbulence->energy) {
        inflow_fill_turbulence(turbulence->conditions->inflow, turbulence->energy,
                               turbulence->dissipation);
        turbulence_find_viscosity(turbulence);
    }
}

/* A step of no length still reads what earlier work has left, which need not be finite. */
void turbulence_find_viscosity(TurbulenceModel *turbulence) {
    const Grid *grid = turbulence->grid;
    Buffer *const stale[] = {XYZ(grid->scratch + SHEAR), turbulence->viscosity, turbulence->lateral,
                             grid->scratch[WALL_STRESS]};
    for (size_t index = 0; index < COUNT_OF(stale); index++) {
        buffer_clear(stale[index]);
    }
    boundary_fill(turbulence->conditions, grid->velocity, 1);
    boundary_fill_turbulence(turbulence->conditions, turbulence->energy, turbulence->dissipation,
                             turbulence->viscosity, turbulence->lateral);
    advance_k_epsilon(turbulence, 0);
}

void turbulence_follow_walls(const TurbulenceModel *turbulence) {
    wall_function_find_distances(&turbulence->walls);
    if (turbulence->ground_mixing) {
        inflow_fill_ground_mixing(turbulence->conditions->inflow, turbulence->ground_mixing,
                                  resolved_height);
    }
}

static void find_subgrid_viscosity(const TurbulenceModel *turbulence) {
    const Grid *grid = turbulence->grid;
    LAUNCH(turbulence->model_program, "find_subgrid_viscosity", range_runs(&grid->layout),
           LAYOUT(&grid->layout), turbulence->viscosity, XYZ(grid->velocity),
           turbulence->ground_mixing, grid->scratch[WALL_STRESS], turbulence->walls.distances,
           turbulence->settings->roughness / grid->shape.cell,
           turbulence->conditions->inflow->gust);
    grid_extend(grid, turbulence->viscosity);
}

/* `memory` and `adds` are the kernel's. */
static void find_force(const TurbulenceModel *turbulence, double seconds, double memory,
                       double adds) {
    const Grid *grid = turbulence->grid;
    const Layout *layout = &grid->layout;
    LAUNCH(turbulence->stress_program, "find_shear", range_runs(layout), LAYOUT(layout),
           XYZ(grid->scratch + SHEAR), XYZ(grid->velocity), turbulence->viscosity,
           turbulence->lateral);
    LAUNCH(turbulence->stress_program, "find_eddy_force", range_runs(layout), LAYOUT(layout),
           XYZ(turbulence->force), XYZ(grid->scratch + SHEAR), XYZ(grid->velocity),
           turbulence->viscosity, turbulence->lateral, XYZ(grid->open), seconds / grid->shape.cell,
           memory, adds);
}

void turbulence_step(TurbulenceModel *turbulence, double seconds) {
    if (turbulence->ground_mixing) {
        find_subgrid_viscosity(turbulence);
    }
    /* A lagging force is stable only if it acts all through the step, as the stages have it. */
    find_force(turbulence, seconds, turbulence->settings->advection == ADVECTION_FLUX, 0);
    if (turbulence->energy) {
        advance_k_epsilon(turbulence, seconds);
    }
}

void turbulence_find_force(const TurbulenceModel *turbulence, bool adds) {
    find_force(turbulence, 0, 0, adds);
}

void turbulence_relax(TurbulenceModel *turbulence, double seconds, int sweeps) {
    const Grid *grid = turbulence->grid;
    const Layout *layout = &grid->layout;
    Buffer *const *work = grid->scratch;
    const Scales scales = scales_of(turbulence, seconds / sweeps);
    LAUNCH(turbulence->model_program, "find_turbulence_sources", range_runs(layout), LAYOUT(layout),
           work[PRODUCTION], work[LEAST_RATE], turbulence->viscosity, turbulence->lateral,
           XYZ(grid->velocity), XYZ(work + SHEAR), grid->scratch[WALL_STRESS],
           turbulence->walls.distances, scales.roughness);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        LAUNCH(turbulence->model_program, "relax_k_epsilon", range_runs(layout), LAYOUT(layout),
               XYZ(work + SHEAR), turbulence->lateral, turbulence->energy, turbulence->dissipation,
               turbulence->viscosity, XYZ(grid->velocity), XYZ(grid->open),
               turbulence->walls.distances, BY_VALUE(Scales, &scales), work[PRODUCTION],
               work[LEAST_RATE]);
        adopt_k_epsilon(turbulence, SHEAR);
    }
}
