#include "models/wind/wall_function.h"

#include <string.h>

/* The parts that the grid's scratch arrays play, after three of slip. */
enum { DRAG = AXIS_COUNT };

/* A closed face takes the slip from two cells beyond the one behind it. */
enum { SLIP_REACH = 3 };

/* Of the wind along a wall, the share that a cell's drag may take in one step. */
static const double most_slowing = 0.4;

void wall_function_init(WallFunction *wall, const Projection *projection,
                        const WindSettings *settings) {
    const Grid *grid = projection->grid;
    wall->projection = projection;
    wall->settings = settings;
    wall->distance_program = grid_program(grid, "models/wind/wall_distance.cl", "");
    wall->program = grid_wide_program(grid, "models/wind/wall_function.cl", "");
    wall->table = buffer_create(grid->device, sizeof(WallTable));
    WallTable table = {0};
    for (int byte = 0; byte <= DISTANCE_FAR; byte++) {
        table.log_law[byte] = wall_log_law((float)(settings->roughness / grid->shape.cell),
                                           DISTANCE_IN_CELLS((float)byte));
    }
    for (int side = 0; side < 2 * AXIS_COUNT; side++) {
        memcpy(table.wall_velocity[side + 1],
               projection->conditions->pairs[side / 2].at[side % 2].velocity,
               sizeof table.wall_velocity[0]);
    }
    buffer_write(wall->table, 0, &table, sizeof table);
}

void wall_function_find_distances(const WallFunction *wall) {
    const Grid *grid = wall->projection->grid;
    const Layout *layout = &grid->layout;
    Buffer *contact = grid->scratch[0];
    LAUNCH(wall->distance_program, "find_contact", range_cells(layout), LAYOUT(layout), contact,
           XYZ(grid->open), projection_air(wall->projection));
    grid_exchange(grid, layout, contact);
    LAUNCH(wall->distance_program, "measure_walls", range_block(layout, 0), LAYOUT(layout),
           wall->distances, wall->band, wall->tilts[0], wall->tilts[1], XYZ(grid->open), contact);
    grid_exchange(grid, layout, wall->distances);
    grid_exchange(grid, layout, wall->tilts[0]);
    grid_exchange(grid, layout, wall->tilts[1]);
    LAUNCH(wall->distance_program, "mark_band", range_block(layout, 1), LAYOUT(layout), wall->band,
           wall->distances, wall->tilts[0], wall->tilts[1]);
    grid_exchange(grid, layout, wall->band);
}

void wall_function_apply(const WallFunction *wall, Buffer *energy, Buffer *const *forces,
                         double seconds) {
    static Buffer *const none[AXIS_COUNT] = {NULL};
    const Grid *grid = wall->projection->grid;
    const Layout *layout = &grid->layout;
    Buffer *const *work = grid->scratch;

    const double dt_over_h = seconds / grid->shape.cell;
    LAUNCH(wall->program, "find_wall_stress", range_runs(layout), LAYOUT(layout), XYZ(work),
           work[DRAG], work[WALL_STRESS], XYZ(grid->velocity), XYZ(grid->open), energy, wall->band,
           wall->distances, wall->tilts[0], wall->tilts[1], wall->table, grid->roughness,
           wall->settings->viscosity / grid->shape.cell, most_slowing / dt_over_h);
    FOR_EACH_AXIS(axis, layout) {
        grid_exchange_all_along(grid, layout, work, DRAG + 1, axis, SLIP_REACH);
    }
    LAUNCH(wall->program, "apply_wall_stress", range_runs(layout), LAYOUT(layout),
           XYZ(grid->velocity), XYZ(forces ? forces : none), XYZ(work), work[DRAG], XYZ(grid->open),
           XYZ(projection_conductance(wall->projection)), wall->band, dt_over_h);
}
