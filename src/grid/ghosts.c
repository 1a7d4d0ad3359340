/* Filling the ghost cells of a field. */
#include "grid/halo_exchange.h"

#include <stdio.h>

static void fill_ghosts(const Grid *grid, const Layout *layout, Buffer *field, int axis) {
    const bool narrow = grid_element_bytes(layout, field) == 1;
    LAUNCH(grid->halo_program, narrow ? "fill_ghost_bytes" : "fill_ghost_words",
           range_side(layout, axis), LAYOUT(layout), field, axis, layout->periodic[axis]);
}

void grid_exchange_all_along(const Grid *grid, const Layout *layout, Buffer *const *fields,
                             int count, int axis, int depth) {
    for (int index = 0; layout->periodic[axis] && index < count; index++) {
        if (fields[index]) {
            fill_ghosts(grid, layout, fields[index], axis);
        }
    }
    if (layout_is_cut(layout, axis)) {
        halo_exchange(grid, layout, fields, count, depth);
    }
}

void grid_exchange_along(const Grid *grid, const Layout *layout, Buffer *field, int axis) {
    grid_exchange_all_along(grid, layout, &field, 1, axis, ALL_GHOSTS);
}

void grid_wrap(const Grid *grid, const Layout *layout, Buffer *field) {
    FOR_EACH_AXIS(axis, layout) {
        if (layout->periodic[axis]) {
            fill_ghosts(grid, layout, field, axis);
        }
    }
}

void grid_exchange(const Grid *grid, const Layout *layout, Buffer *field) {
    FOR_EACH_AXIS(axis, layout) {
        grid_exchange_along(grid, layout, field, axis);
    }
}

void grid_extend(const Grid *grid, Buffer *field) {
    FOR_EACH_AXIS(axis, &grid->layout) {
        fill_ghosts(grid, &grid->layout, field, axis);
    }
    if (grid->halo_exchange) {
        halo_exchange(grid, &grid->layout, &field, 1, ALL_GHOSTS);
    }
}

void grid_open_to_solids(Grid *grid) {
    FOR_EACH_AXIS(axis, &grid->layout) {
        buffer_copy(grid->open[axis], grid->solid_open[axis], buffer_bytes(grid->open[axis]));
        grid_exchange(grid, &grid->layout, grid->open[axis]);
    }
    grid->open_revision++;
}
