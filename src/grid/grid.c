#include "grid/grid.h"

#include "base/array.h"
#include "grid/halo_exchange.h"

#include <stdio.h>

/* Advection reaches two faces each way, and the last face is itself the first ghost. */
enum { GHOSTS_LOW = 2, GHOSTS_HIGH = 3 };

/* On a smaller grid, fixed strides save less time than it takes to compile for them. */
enum { CELLS_WORTH_COMPILING_FOR = 1 << 16 };

Layout grid_layout(const GridShape *shape) {
    const Layout whole =
        layout_make(shape->dimensions, shape->size, shape->periodic, GHOSTS_LOW, GHOSTS_HIGH);
    const Split split = shape->split;
    const int64_t length = shape->size[split.axis];
    return layout_block(&whole, split.axis, (int)(length * split.block / (split.cuts + 1)),
                        (int)(length * (split.block + 1) / (split.cuts + 1)), HALO + 1);
}

double grid_bytes(const Layout *layout) {
    const size_t axes = (size_t)layout_dimensions(layout);
    const size_t per_element = axes * (sizeof(float) + 2) + SCRATCH_COUNT * sizeof(float);
    return (double)layout_length(layout) * (double)per_element + halo_exchange_bytes(layout);
}

Buffer *grid_field(const Grid *grid, const Layout *layout, size_t element_bytes) {
    return buffer_create(grid->device, layout_length(layout) * element_bytes);
}

size_t grid_element_bytes(const Layout *layout, const Buffer *field) {
    return buffer_bytes(field) / layout_length(layout);
}

Program *grid_program(const Grid *grid, const char *file, const char *definitions) {
    char all[256];
    snprintf(all, sizeof all, "-DDIMENSIONS=%d %s", grid->shape.dimensions, definitions);
    return program_create(grid->device, file, all);
}

Program *grid_stencil_program(const Grid *grid, const char *file, const char *definitions) {
    if (layout_cells(&grid->layout) < CELLS_WORTH_COMPILING_FOR) {
        return grid_program(grid, file, definitions);
    }
    char all[192];
    snprintf(all, sizeof all, "-DROW=%d -DPLANE=%d %s", grid->layout.stride[AXIS_Y],
             grid->layout.stride[AXIS_Z], definitions);
    return grid_program(grid, file, all);
}

void grid_adopt_scratch(Grid *grid, int index, Buffer **field) {
    Buffer *old = *field;
    *field = grid->scratch[index];
    grid->scratch[index] = old;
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

void grid_open_to_solids(Grid *grid) {
    FOR_EACH_AXIS(axis, &grid->layout) {
        buffer_copy(grid->open[axis], grid->solid_open[axis], buffer_bytes(grid->open[axis]));
        grid_exchange(grid, &grid->layout, grid->open[axis]);
    }
    grid->open_revision++;
}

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
