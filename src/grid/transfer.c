#include "grid/transfer.h"

#include "base/array.h"
#include "base/ranks.h"
#include "grid/blocks.h"

#include <stdlib.h>
#include <string.h>

Box box_of_field(const Layout *layout, const Buffer *field, int normal, int rim) {
    Box box = {.layout = layout, .element_bytes = grid_element_bytes(layout, field)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        box.start[axis] = layout_has_axis(layout, axis) ? -rim : 0;
        box.size[axis] = layout->whole[axis] - 2 * box.start[axis] + (axis == normal);
    }
    return box;
}

/* In the domain's coordinates. */
typedef struct Span {
    int start, end;
} Span;

static Span span_of(const Box *box, int axis, bool with_ghosts) {
    const Layout *layout = box->layout;
    const int start = layout->offset[axis] - with_ghosts * layout->low[axis];
    const int end = layout->offset[axis] + layout->size[axis] + with_ghosts * layout->high[axis];
    return (Span){HAS_NEIGHBOUR(*layout, axis, 0) ? start : box->start[axis],
                  HAS_NEIGHBOUR(*layout, axis, 1) ? end : box->start[axis] + box->size[axis]};
}

static flurry_status transfer(const Box *box, const Buffer *source, Buffer *target, int z,
                              char *plane, flurry_error *error) {
    const Layout domain = layout_domain(box->layout);
    const Span x = span_of(box, AXIS_X, target);
    const Span y = span_of(box, AXIS_Y, target);
    const Span planes = span_of(box, AXIS_Z, target);
    if (box->start[AXIS_Z] + z < planes.start || box->start[AXIS_Z] + z >= planes.end) {
        return FLURRY_OK;
    }
    const size_t element = box->element_bytes;
    const size_t pitch = domain.stride[AXIS_Y] * element;
    const size_t row_bytes = (x.end - x.start) * element;
    const size_t bytes = (y.end - y.start - 1) * pitch + row_bytes;
    const size_t offset = layout_at(&domain, x.start, y.start, box->start[AXIS_Z] + z) * element;
    char *padded = array_new(bytes, 1);
    if (!padded) {
        return FAIL_MEMORY(error);
    }
    buffer_read(source, offset, padded, bytes);
    for (int row = y.start; row < y.end; row++) {
        char *own = padded + (row - y.start) * pitch;
        char *dense = plane + ((size_t)(row - box->start[AXIS_Y]) * box->size[AXIS_X] + x.start -
                               box->start[AXIS_X]) *
                                  element;
        memcpy(target ? own : dense, target ? dense : own, row_bytes);
    }
    buffer_write(target, offset, padded, bytes);
    free(padded);
    return FLURRY_OK;
}

flurry_status box_gather_plane(const Box *box, const Buffer *field, int z, void *plane,
                               flurry_error *error) {
    memset(plane, 0, box_plane_bytes(box));
    const flurry_status status = transfer(box, field, NULL, z, plane, error);
    return status ? ranks_agree(status, error) : ranks_merge(plane, box_plane_bytes(box), error);
}

flurry_status box_scatter_plane(const Box *box, Buffer *field, int z, const void *plane,
                                flurry_error *error) {
    return transfer(box, field, field, z, (char *)plane, error);
}

size_t grid_dense_count(const Grid *grid, int normal) {
    size_t count = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        count *= (size_t)grid->shape.size[axis] + (axis == normal);
    }
    return count;
}

void grid_gather(const Grid *grid, const Buffer *field, int normal, void *dense) {
    const Box box = box_of_field(&grid->layout, field, normal, 0);
    char *spare = dense ? NULL : array_new(box_plane_bytes(&box), 1);
    flurry_error cause;
    blocks_accept(grid->device, dense || spare ? FLURRY_OK : FAIL_MEMORY(&cause), &cause);
    for (int z = 0; blocks_are_sound(grid->device) && (dense || spare) && z < box.size[AXIS_Z];
         z++) {
        char *plane = dense ? (char *)dense + z * box_plane_bytes(&box) : spare;
        blocks_accept(grid->device, box_gather_plane(&box, field, z, plane, &cause), &cause);
    }
    free(spare);
}

void grid_scatter(const Grid *grid, Buffer *field, int normal, const void *dense) {
    const int axis = grid->shape.split.axis;
    const Layout told = layout_widen(&grid->layout, HALO_MARGIN);
    Box box = box_of_field(&grid->layout, field, normal, 0);
    box.start[axis] = told.offset[axis];
    box.size[axis] = told.size[axis] + (axis == normal);
    flurry_error cause;
    for (int z = 0; z < box.size[AXIS_Z]; z++) {
        const char *plane = (const char *)dense + z * box_plane_bytes(&box);
        blocks_accept(grid->device, box_scatter_plane(&box, field, z, plane, &cause), &cause);
    }
}

void grid_read_block(const Grid *grid, const Buffer *field, int normal, void *dense) {
    Layout alone = grid->layout;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        alone.offset[axis] = 0;
        alone.whole[axis] = alone.size[axis];
    }
    const Box box = box_of_field(&alone, field, normal, 0);
    flurry_error cause;
    for (int z = 0; z < box.size[AXIS_Z]; z++) {
        char *plane = (char *)dense + z * box_plane_bytes(&box);
        blocks_accept(grid->device, transfer(&box, field, NULL, z, plane, &cause), &cause);
    }
}
