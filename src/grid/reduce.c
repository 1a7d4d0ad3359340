#include "grid/grid.h"

/* Folds `count` floats into fewer, pass by pass, until one is left. The first pass multiplies by
 * `other` if there is one. */
static void reduce(const Grid *grid, const char *kernel, const Buffer *field, const Buffer *other,
                   Slot result) {
    const Range cells = range_cells(&grid->layout);
    int start = layout_cells_start(&grid->layout);
    size_t count = cells.count[0];
    for (int pass = 0; count > 0; pass++) {
        /* The items of a group interleave, so a whole group's results are needed from any pass
         * that has more than one item's work. */
        const bool multiplies = other && pass == 0;
        const size_t group =
            kernel_group_size(grid->reduce_program, multiplies ? "fold_dot" : kernel, GROUP_SPARSE);
        const size_t octets = round_up(count, 8) / 8;
        const size_t groups = round_up(octets, group * FOLD_LENGTH) / (group * FOLD_LENGTH);
        const size_t busy = octets < group ? octets : groups * group;
        const bool last = busy == 1;
        const Slot target = last ? result : (Slot){grid->partials[pass % 2], 0};
        const int written = last ? 1 : (int)round_up(busy, 8);

        Range range = range_sparse((size_t)written);
        range.useful = pass == 0 ? cells.useful : 0;
        if (multiplies) {
            LAUNCH(grid->reduce_program, "fold_dot", range, target.buffer, target.index, written,
                   start, (int)count, field, other);
        } else {
            LAUNCH(grid->reduce_program, kernel, range, target.buffer, target.index, written, start,
                   (int)count, field);
        }
        field = target.buffer;
        start = 0;
        count = last ? 0 : busy;
    }
}

void grid_reduce_sum(const Grid *grid, const Buffer *field, Slot result) {
    reduce(grid, "fold_sum", field, NULL, result);
    grid_reduce_blocks(grid, result, 1, REDUCE_SUM);
}

void grid_reduce_dot(const Grid *grid, const Buffer *a, const Buffer *b, Slot result) {
    reduce(grid, "fold_sum", a, b, result);
    grid_reduce_blocks(grid, result, 1, REDUCE_SUM);
}

void grid_reduce_largest(const Grid *grid, const Buffer *field, Slot result) {
    reduce(grid, "fold_largest", field, NULL, result);
    grid_reduce_blocks(grid, result, 1, REDUCE_MAX);
}
