/* A grid's own memory. */
#include "base/array.h"
#include "grid/halo_exchange.h"

#include <stdio.h>

double grid_bytes(const Layout *layout) {
    const size_t axes = (size_t)layout_dimensions(layout);
    const size_t per_element = axes * (sizeof(float) + 2) + SCRATCH_COUNT * sizeof(float);
    return (double)layout_length(layout) * (double)per_element + halo_exchange_bytes(layout);
}

void grid_init(Grid *grid, Device *device, const GridShape *shape) {
    *grid = (Grid){.device = device, .shape = *shape, .layout = grid_layout(shape)};
    const Layout *layout = &grid->layout;
    grid->wide = layout_widen(layout, HALO);
    grid->domain = layout_domain(layout);
    FOR_EACH_AXIS(axis, layout) {
        grid->velocity[axis] = grid_field(grid, layout, sizeof(float));
        grid->solid_open[axis] = grid_field(grid, layout, 1);
        grid->open[axis] = grid_field(grid, layout, 1);
    }
    for (int index = 0; index < SCRATCH_COUNT; index++) {
        grid->scratch[index] = grid_field(grid, layout, sizeof(float));
    }
    const size_t partial_count = layout_length(layout) / FOLD_LENGTH / 8 + LARGEST_GROUP;
    for (size_t index = 0; index < COUNT_OF(grid->partials); index++) {
        grid->partials[index] = buffer_create(device, partial_count * sizeof(float));
    }
    grid->halo_program = grid_program(grid, "grid/halo.cl", "");
    grid->reduce_program = grid_program(grid, "grid/reduce.cl", "");
    grid->halo_exchange = shape->split.cuts ? halo_exchange_create(grid) : NULL;
}
