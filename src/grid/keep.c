#include "grid/keep.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST_RIM = 2 };

/* A box of a buffer's elements. Its offset and its strides are in bytes. */
typedef struct Box {
    size_t size[AXIS_COUNT];
    size_t first;
    size_t stride[AXIS_COUNT];
} Box;

static size_t bytes_in(const Box *box) {
    return box->size[AXIS_X] * box->size[AXIS_Y] * box->size[AXIS_Z] * box->stride[AXIS_X];
}

static void *room_for(Archive *archive, size_t bytes) {
    void *room = array_new(bytes, 1);
    if (!room) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
    }
    return room;
}

/* Goes a plane at a time, so that no second copy of the whole field is needed. */
static void transfer(Archive *archive, const Box *box, Buffer *buffer, char *dense) {
    const bool to_device = archive_is_reading(archive);
    const size_t row_bytes = box->size[AXIS_X] * box->stride[AXIS_X];
    const size_t plane_bytes = (box->size[AXIS_Y] - 1) * box->stride[AXIS_Y] + row_bytes;
    char *plane = room_for(archive, plane_bytes);
    for (size_t z = 0; plane && z < box->size[AXIS_Z]; z++) {
        const size_t offset = box->first + z * box->stride[AXIS_Z];
        buffer_read(buffer, offset, plane, plane_bytes);
        for (size_t y = 0; y < box->size[AXIS_Y]; y++, dense += row_bytes) {
            char *row = plane + y * box->stride[AXIS_Y];
            memcpy(to_device ? row : dense, to_device ? dense : row, row_bytes);
        }
        buffer_write(to_device ? buffer : NULL, offset, plane, plane_bytes);
    }
    free(plane);
}

static bool keep_box(Archive *archive, const char *name, ValueType type, const Box *box,
                     Buffer *buffer) {
    char *dense = buffer ? room_for(archive, bytes_in(box)) : NULL;
    if (!dense) {
        return false;
    }
    if (!archive_is_reading(archive)) {
        transfer(archive, box, buffer, dense);
    }
    const bool is_read =
        archive_values(archive, name, type, dense, bytes_in(box) / value_bytes(type));
    if (is_read) {
        transfer(archive, box, buffer, dense);
    }
    free(dense);
    return is_read;
}

static bool is_shaped_alike(const Archive *archive, const char *name, ValueType type,
                            const Box *box) {
    return !archive_is_reading(archive) ||
           archive_count(archive, name) == bytes_in(box) / value_bytes(type);
}

static Box box_of_field(const Layout *layout, const Buffer *field, int normal) {
    const size_t element = grid_element_bytes(layout, field);
    Box box = {.first = (size_t)layout->first * element};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const size_t rim = (size_t)min_int(layout->low[axis], WIDEST_RIM);
        box.size[axis] = (size_t)layout->size[axis] + 2 * rim + (axis == normal);
        box.stride[axis] = (size_t)layout->stride[axis] * element;
        box.first -= rim * box.stride[axis];
    }
    return box;
}

bool keep_field(Archive *archive, const char *name, ValueType type, const Layout *layout,
                Buffer *field, int normal) {
    const Box box = box_of_field(layout, field, normal);
    return keep_box(archive, name, type, &box, field);
}

bool keep_derived_field(Archive *archive, const char *name, ValueType type, const Layout *layout,
                        Buffer *field, int normal) {
    const Box box = box_of_field(layout, field, normal);
    return is_shaped_alike(archive, name, type, &box) && keep_box(archive, name, type, &box, field);
}

bool keep_derived_side(Archive *archive, const char *name, const Layout *layout, Buffer *side,
                       int axis) {
    const int inner = axis != AXIS_X ? AXIS_X : layout_has_axis(layout, AXIS_Y) ? AXIS_Y : AXIS_Z;
    const int along[] = {inner, AXIS_X + AXIS_Y + AXIS_Z - axis - inner};
    const size_t element = buffer_bytes(side) / layout_side_length(layout, axis);
    Box box = {{1, 1, 1}, 0, {element, element * range_side(layout, axis).count[0]}};
    for (size_t index = 0; index < COUNT_OF(along); index++) {
        if (layout_has_axis(layout, along[index])) {
            box.size[index] = (size_t)layout->size[along[index]] + 3;
            box.first += (size_t)(layout->low[along[index]] - 1) * box.stride[index];
        }
    }
    return is_shaped_alike(archive, name, VALUE_F32, &box) &&
           keep_box(archive, name, VALUE_F32, &box, side);
}

bool keep_array(Archive *archive, const char *name, ValueType type, Buffer *array) {
    const size_t bytes = buffer_bytes(array);
    void *values = array ? room_for(archive, bytes) : NULL;
    if (!values) {
        return false;
    }
    buffer_read(array, 0, values, bytes);
    const bool is_read = archive_values(archive, name, type, values, bytes / value_bytes(type));
    buffer_write(is_read ? array : NULL, 0, values, bytes);
    free(values);
    return is_read;
}

void keep_rows(Archive *archive, const char *table, const Column *columns, Buffer *rows,
               size_t count, size_t row_bytes) {
    void *copy = rows ? room_for(archive, count * row_bytes) : NULL;
    if (copy) {
        buffer_read(rows, 0, copy, count * row_bytes);
        archive_rows(archive, table, columns, copy, count, row_bytes);
        buffer_write(archive_is_reading(archive) ? rows : NULL, 0, copy, count * row_bytes);
    }
    free(copy);
}
