#include "grid/grid.h"

#include "base/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Advection reaches two faces each way, and the last face is itself the first ghost. */
enum { GHOSTS_LOW = 2, GHOSTS_HIGH = 3 };

/* On a smaller grid, fixed strides save less time than it takes to compile for them. */
enum { CELLS_WORTH_COMPILING_FOR = 1 << 16 };

Layout grid_layout(const GridShape *shape) {
    return layout_make(shape->dimensions, shape->size, shape->periodic, GHOSTS_LOW, GHOSTS_HIGH);
}

double grid_bytes(const Layout *layout) {
    const size_t axes = (size_t)layout_dimensions(layout);
    const size_t per_element = axes * (sizeof(float) + 2) + SCRATCH_COUNT * sizeof(float);
    return (double)layout_length(layout) * (double)per_element;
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
    grid->halo_program = grid_program(grid, "common/halo.cl", "");
    grid->reduce_program = grid_program(grid, "common/reduce.cl", "");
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

void grid_exchange_along(const Grid *grid, const Layout *layout, Buffer *field, int axis) {
    if (layout->periodic[axis]) {
        fill_ghosts(grid, layout, field, axis);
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
}

static size_t dense_size(const Grid *grid, int normal, int axis) {
    return (size_t)grid->layout.size[axis] + (normal == axis);
}

size_t grid_dense_count(const Grid *grid, int normal) {
    return dense_size(grid, normal, AXIS_X) * dense_size(grid, normal, AXIS_Y) *
           dense_size(grid, normal, AXIS_Z);
}

/* Goes a plane at a time, so that no second copy of the whole field is needed. */
static void transfer(const Grid *grid, const Buffer *source, Buffer *target, int normal,
                     char *dense) {
    const Layout *layout = &grid->layout;
    const size_t element = grid_element_bytes(layout, source ? source : target);
    const size_t plane_bytes = layout->stride[AXIS_Z] * element;
    const size_t row_bytes = dense_size(grid, normal, AXIS_X) * element;
    char *plane = array_new(plane_bytes, 1);
    if (!plane) {
        device_fail(grid->device, FLURRY_NO_RESOURCES, "out of memory");
        return;
    }
    for (size_t z = 0; z < dense_size(grid, normal, AXIS_Z); z++) {
        const size_t offset = layout_at(layout, 0, 0, (int)z) * element;
        buffer_read(source, offset, plane, plane_bytes);
        for (size_t y = 0; y < dense_size(grid, normal, AXIS_Y); y++, dense += row_bytes) {
            char *row = plane + y * layout->stride[AXIS_Y] * element;
            memcpy(source ? dense : row, source ? row : dense, row_bytes);
        }
        buffer_write(target, offset, plane, plane_bytes);
    }
    free(plane);
}

void grid_gather(const Grid *grid, const Buffer *field, int normal, void *dense) {
    transfer(grid, field, NULL, normal, dense);
}

void grid_scatter(const Grid *grid, Buffer *field, int normal, const void *dense) {
    transfer(grid, NULL, field, normal, (char *)dense);
}
