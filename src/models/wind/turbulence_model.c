#include "models/wind/turbulence_model.h"

/* The parts that the grid's scratch arrays play, after three of shear stress. */
enum { NEXT_ENERGY = AXIS_COUNT, NEXT_DISSIPATION, NEXT_VISCOSITY };

/* In cells: the height at which the eddies that the grid holds carry half the ground's stress. */
static const double resolved_height = 2.5;

double eddies_bytes(const Layout *layout, Turbulence model) {
    const int floats = 1 + layout_dimensions(layout) + (model == TURBULENCE_RANS ? 2 : 1);
    return wall_law_bytes(layout) + (double)(layout_length(layout) * sizeof(float)) * floats;
}

static Buffer *floats(const Grid *grid) {
    return grid_field(grid, &grid->layout, sizeof(float));
}

static void advance_k_epsilon(Eddies *eddies, double seconds) {
    Grid *grid = eddies->grid;
    Buffer *const *work = grid->scratch;
    const double cell = grid->shape.cell;
    const Scales scales = {(float)cell, (float)(seconds / cell),
                           (float)(eddies->settings->roughness / cell)};
    LAUNCH(eddies->model_program, "advance_k_epsilon", range_faces(&grid->layout),
           LAYOUT(&grid->layout), work[NEXT_ENERGY], work[NEXT_DISSIPATION], work[NEXT_VISCOSITY],
           eddies->energy, eddies->dissipation, eddies->viscosity, XYZ(grid->velocity), XYZ(work),
           XYZ(grid->open), eddies->walls.stress, eddies->walls.distances,
           BY_VALUE(Scales, &scales));
    grid_adopt_scratch(grid, NEXT_ENERGY, &eddies->energy);
    grid_adopt_scratch(grid, NEXT_DISSIPATION, &eddies->dissipation);
    grid_adopt_scratch(grid, NEXT_VISCOSITY, &eddies->viscosity);
    sides_fill_turbulence(eddies->sides, eddies->energy, eddies->dissipation, eddies->viscosity);
}

void eddies_init(Eddies *eddies, const Projection *projection, const WindSettings *settings) {
    Grid *grid = projection->grid;
    const bool is_steady = settings->turbulence == TURBULENCE_RANS;
    *eddies =
        (Eddies){.grid = grid,
                 .sides = projection->sides,
                 .settings = settings,
                 .stress_program = grid_stencil_program(grid, "models/wind/stresses.cl", ""),
                 .model_program = grid_stencil_program(
                     grid, is_steady ? "models/wind/k_epsilon.cl" : "models/wind/subgrid.cl", ""),
                 .viscosity = floats(grid)};
    FOR_EACH_AXIS(axis, &grid->layout) {
        eddies->force[axis] = floats(grid);
    }
    eddies->ground_mixing = is_steady ? NULL : floats(grid);
    wall_law_init(&eddies->walls, projection, settings);
    eddies_survey(eddies);
    if (is_steady) {
        eddies->energy = floats(grid);
        eddies->dissipation = floats(grid);
    }
    eddies_restart(eddies);
}

void eddies_restart(Eddies *eddies) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        buffer_clear(eddies->force[axis]);
    }
    if (eddies->energy) {
        inflow_fill_turbulence(eddies->sides->inflow, eddies->energy, eddies->dissipation);
        advance_k_epsilon(eddies, 0);
    }
}

void eddies_survey(const Eddies *eddies) {
    wall_law_survey(&eddies->walls);
    if (eddies->ground_mixing) {
        inflow_fill_ground_mixing(eddies->sides->inflow, eddies->ground_mixing, resolved_height);
    }
}

static void find_subgrid_viscosity(const Eddies *eddies) {
    const Grid *grid = eddies->grid;
    LAUNCH(eddies->model_program, "find_subgrid_viscosity", range_faces(&grid->layout),
           LAYOUT(&grid->layout), eddies->viscosity, XYZ(grid->velocity), eddies->ground_mixing,
           eddies->walls.stress, eddies->walls.distances,
           eddies->settings->roughness / grid->shape.cell, eddies->sides->inflow->gust);
    grid_extend(grid, eddies->viscosity);
}

void eddies_step(Eddies *eddies, double seconds) {
    const Grid *grid = eddies->grid;
    const Layout *layout = &grid->layout;
    /* A lagging force is stable only if it acts all through the step, as the stages have it. */
    const double memory = eddies->settings->advection == ADVECTION_FLUX;
    if (eddies->ground_mixing) {
        find_subgrid_viscosity(eddies);
    }
    LAUNCH(eddies->stress_program, "find_shear", range_faces(layout), LAYOUT(layout),
           XYZ(grid->scratch), XYZ(grid->velocity), eddies->viscosity);
    LAUNCH(eddies->stress_program, "find_eddy_force", range_faces(layout), LAYOUT(layout),
           XYZ(eddies->force), XYZ(grid->scratch), XYZ(grid->velocity), eddies->viscosity,
           XYZ(grid->open), seconds / grid->shape.cell, memory);
    if (eddies->energy) {
        advance_k_epsilon(eddies, seconds);
    }
}

void eddies_list_state(const Eddies *eddies, FieldList *fields) {
    static const char *const names[] = {"eddy_force_x", "eddy_force_y", "eddy_force_z"};
    field_list_add(fields, (Field){"k", FIELD_GRID, eddies->energy, CELL_CENTRED});
    field_list_add(fields, (Field){"epsilon", FIELD_GRID, eddies->dissipation, CELL_CENTRED});
    field_list_add(fields, (Field){"eddy_viscosity", FIELD_GRID, eddies->viscosity, CELL_CENTRED});
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        field_list_add(fields, (Field){names[axis], FIELD_GRID, eddies->force[axis], axis});
    }
}
