#include "grid/grid.h"

#include <stdio.h>

/* Advection reaches two faces each way, and the last face is itself the first ghost. */
enum { GHOSTS_LOW = 2, GHOSTS_HIGH = 3 };

/* On a smaller grid, fixed strides save less time than it takes to compile for them. */
enum { CELLS_WORTH_COMPILING_FOR = 1 << 16 };

enum { USUAL_LANES = 8 };

Layout grid_layout(const GridShape *shape) {
    const Layout whole =
        layout_make(shape->dimensions, shape->size, shape->periodic, GHOSTS_LOW, GHOSTS_HIGH);
    const Split split = shape->split;
    const int64_t length = shape->size[split.axis];
    return layout_block(&whole, split.axis, (int)(length * split.block / (split.cuts + 1)),
                        (int)(length * (split.block + 1) / (split.cuts + 1)), HALO + 1);
}

Buffer *grid_field(const Grid *grid, const Layout *layout, size_t element_bytes) {
    return buffer_create(grid->device, layout_length(layout) * element_bytes);
}

size_t grid_element_bytes(const Layout *layout, const Buffer *field) {
    return buffer_bytes(field) / layout_length(layout);
}

static Program *program_in_lanes(const Grid *grid, const char *file, int lanes,
                                 const char *definitions) {
    char all[256];
    const bool is_cpu = device_facts(grid->device)->is_cpu;
    snprintf(all, sizeof all, "-DDIMENSIONS=%d -DLANES=%d -DLARGEST_TEAM=%d %s",
             grid->shape.dimensions, is_cpu ? lanes : 1, is_cpu ? 1 : LARGEST_TEAM, definitions);
    return program_create(grid->device, file, all);
}

Program *grid_program(const Grid *grid, const char *file, const char *definitions) {
    return program_in_lanes(grid, file, USUAL_LANES, definitions);
}

Program *grid_scalar_program(const Grid *grid, const char *file, const char *definitions) {
    return program_in_lanes(grid, file, 1, definitions);
}

Program *grid_wide_program(const Grid *grid, const char *file, const char *definitions) {
    const bool is_wide = device_facts(grid->device)->vector_floats >= MOST_LANES;
    return program_in_lanes(grid, file, is_wide ? MOST_LANES : USUAL_LANES, definitions);
}

Program *grid_stencil_program(const Grid *grid, const char *file, const char *definitions) {
    if (grid->is_short_lived || layout_cells(&grid->layout) < CELLS_WORTH_COMPILING_FOR) {
        return grid_wide_program(grid, file, definitions);
    }
    char all[192];
    snprintf(all, sizeof all, "-DROW=%d -DPLANE=%d %s", grid->layout.stride[AXIS_Y],
             grid->layout.stride[AXIS_Z], definitions);
    return grid_wide_program(grid, file, all);
}

void grid_adopt_scratch(Grid *grid, int index, Buffer **field) {
    Buffer *old = *field;
    *field = grid->scratch[index];
    grid->scratch[index] = old;
}
