#include "grid/layout.h"

static int padded_size(const Layout *layout, int axis) {
    return layout->low[axis] + layout->size[axis] + layout->high[axis];
}

/* A stencil centred on a ghost may reach this far past either end. */
static size_t margin(const Layout *layout) {
    return round_up((size_t)layout->stride[AXIS_Z] + layout->stride[AXIS_Y] + 1, 32);
}

static void lay_out(Layout *layout) {
    layout->stride[AXIS_X] = 1;
    layout->stride[AXIS_Y] =
        max_int(padded_size(layout, AXIS_X), layout->low[AXIS_X] + SHORTEST_ROW);
    /* Every plane then starts at the edge of a cache line, and no lanes overrun the last. */
    layout->stride[AXIS_Z] =
        (int)round_up((size_t)layout->stride[AXIS_Y] * padded_size(layout, AXIS_Y), MOST_LANES);
    layout->first = (int)margin(layout);
    layout->first = (int)layout_at(layout, XYZ(layout->low));
}

Layout layout_make(int dimensions, const int size[AXIS_COUNT], const int periodic[AXIS_COUNT],
                   int ghosts_low, int ghosts_high) {
    Layout layout = {0};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const bool exists = dimensions == 3 || axis != AXIS_Y;
        layout.size[axis] = layout.whole[axis] = size[axis];
        layout.low[axis] = exists ? ghosts_low : 0;
        layout.high[axis] = exists ? ghosts_high : 0;
        layout.periodic[axis] = exists && periodic[axis];
    }
    lay_out(&layout);
    return layout;
}

Layout layout_window(const Layout *layout, int axis, int start, int end) {
    Layout window = *layout;
    window.first += (start - layout->offset[axis]) * layout->stride[axis];
    window.offset[axis] = start;
    window.size[axis] = end - start;
    return window;
}

Layout layout_block(const Layout *whole, int axis, int start, int end, int ghosts) {
    Layout block = layout_window(whole, axis, start, end);
    block.low[axis] = HAS_NEIGHBOUR(block, axis, 0) ? ghosts : whole->low[axis];
    block.high[axis] = HAS_NEIGHBOUR(block, axis, 1) ? ghosts : whole->high[axis];
    lay_out(&block);
    return block;
}

Layout layout_widen(const Layout *block, int cells) {
    Layout wide = *block;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const int before = min_int(cells, block->offset[axis]);
        const int end = block->offset[axis] + block->size[axis];
        const int after = min_int(cells, block->whole[axis] - end);
        wide = layout_window(&wide, axis, block->offset[axis] - before, end + after);
        wide.low[axis] -= before;
        wide.high[axis] -= after;
    }
    return wide;
}

Layout layout_domain(const Layout *block) {
    Layout domain = *block;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        domain = layout_window(&domain, axis, 0, block->whole[axis]);
    }
    return domain;
}

size_t layout_length(const Layout *layout) {
    return (size_t)layout->stride[AXIS_Z] * padded_size(layout, AXIS_Z) + 2 * margin(layout) +
           LARGEST_GROUP;
}

static Range range_planes(const Layout *layout, int planes) {
    Range range = range_line((size_t)layout->stride[AXIS_Z] * planes);
    range.useful = layout_cells(layout);
    return range;
}

Range range_faces(const Layout *layout) {
    return range_planes(layout, layout->size[AXIS_Z] + 1);
}

Range range_cells(const Layout *layout) {
    return range_planes(layout, layout->size[AXIS_Z] + 2);
}

Range range_runs(const Layout *layout) {
    Range range = range_teams(round_up(range_cells(layout).count[0], RUN_LENGTH) / RUN_LENGTH);
    range.useful = layout_cells(layout);
    return range;
}

Range range_side(const Layout *layout, int axis) {
    const bool has_y = layout_has_axis(layout, AXIS_Y);
    const int inner = axis != AXIS_X ? AXIS_X : has_y ? AXIS_Y : AXIS_Z;
    const int outer = AXIS_X + AXIS_Y + AXIS_Z - axis - inner;
    return (Range){{padded_size(layout, inner), padded_size(layout, outer), 1}, GROUP_XY, 0};
}

Range range_side_rows(const Layout *layout, int axis) {
    return (Range){{1, range_side(layout, axis).count[1], 1}, GROUP_SPARSE, 0};
}

size_t layout_side_length(const Layout *layout, int axis) {
    const Range range = range_side(layout, axis);
    return range.count[0] * range.count[1];
}

Range range_box(const Layout *layout, const int size[AXIS_COUNT]) {
    return (Range){{size[AXIS_X], size[AXIS_Y], size[AXIS_Z]},
                   layout_has_axis(layout, AXIS_Y) ? GROUP_XY : GROUP_XZ,
                   (size_t)size[AXIS_X] * size[AXIS_Y] * size[AXIS_Z]};
}

Range range_block(const Layout *layout, int extra) {
    int size[AXIS_COUNT] = {1, 1, 1};
    FOR_EACH_AXIS(axis, layout) {
        size[axis] = layout->size[axis] + extra;
    }
    return range_box(layout, size);
}

Layout layout_of_columns(const Layout *layout) {
    Layout columns = *layout;
    columns.size[AXIS_Z] = columns.whole[AXIS_Z] = 1;
    columns.low[AXIS_Z] = columns.high[AXIS_Z] = columns.periodic[AXIS_Z] = 0;
    columns.first -= layout->low[AXIS_Z] * layout->stride[AXIS_Z];
    return columns;
}
