#include "models/wind/turbulence_model.h"

/* The parts that the grid's scratch arrays play, after three of shear stress. */
enum { NEXT_ENERGY = AXIS_COUNT, NEXT_DISSIPATION, NEXT_VISCOSITY };

/* In cells: the height at which the eddies that the grid holds carry half the ground's stress. */
static const double resolved_height = 2.5;

static void advance_k_epsilon(TurbulenceModel *turbulence, double seconds) {
    Grid *grid = turbulence->grid;
    Buffer *const *work = grid->scratch;
    const double cell = grid->shape.cell;
    const Scales scales = {(float)cell, (float)(seconds / cell),
                           (float)(turbulence->settings->roughness / cell)};
    LAUNCH(turbulence->model_program, "advance_k_epsilon", range_faces(&grid->layout),
           LAYOUT(&grid->layout), work[NEXT_ENERGY], work[NEXT_DISSIPATION], work[NEXT_VISCOSITY],
           turbulence->energy, turbulence->dissipation, turbulence->viscosity, XYZ(grid->velocity),
           XYZ(work), XYZ(grid->open), turbulence->walls.stress, turbulence->walls.distances,
           BY_VALUE(Scales, &scales));
    grid_adopt_scratch(grid, NEXT_ENERGY, &turbulence->energy);
    grid_adopt_scratch(grid, NEXT_DISSIPATION, &turbulence->dissipation);
    grid_adopt_scratch(grid, NEXT_VISCOSITY, &turbulence->viscosity);
    boundary_fill_turbulence(turbulence->conditions, turbulence->energy, turbulence->dissipation,
                             turbulence->viscosity);
}

void turbulence_init(TurbulenceModel *turbulence, const Projection *projection,
                     const WindSettings *settings) {
    Grid *grid = turbulence->grid = projection->grid;
    turbulence->conditions = projection->conditions;
    turbulence->settings = settings;
    turbulence->stress_program = grid_stencil_program(grid, "models/wind/stresses.cl", "");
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
        advance_k_epsilon(turbulence, 0);
    }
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
    LAUNCH(turbulence->model_program, "find_subgrid_viscosity", range_faces(&grid->layout),
           LAYOUT(&grid->layout), turbulence->viscosity, XYZ(grid->velocity),
           turbulence->ground_mixing, turbulence->walls.stress, turbulence->walls.distances,
           turbulence->settings->roughness / grid->shape.cell,
           turbulence->conditions->inflow->gust);
    grid_extend(grid, turbulence->viscosity);
}

void turbulence_step(TurbulenceModel *turbulence, double seconds) {
    const Grid *grid = turbulence->grid;
    const Layout *layout = &grid->layout;
    /* A lagging force is stable only if it acts all through the step, as the stages have it. */
    const double memory = turbulence->settings->advection == ADVECTION_FLUX;
    if (turbulence->ground_mixing) {
        find_subgrid_viscosity(turbulence);
    }
    LAUNCH(turbulence->stress_program, "find_shear", range_faces(layout), LAYOUT(layout),
           XYZ(grid->scratch), XYZ(grid->velocity), turbulence->viscosity);
    LAUNCH(turbulence->stress_program, "find_eddy_force", range_faces(layout), LAYOUT(layout),
           XYZ(turbulence->force), XYZ(grid->scratch), XYZ(grid->velocity), turbulence->viscosity,
           XYZ(grid->open), seconds / grid->shape.cell, memory);
    if (turbulence->energy) {
        advance_k_epsilon(turbulence, seconds);
    }
}
