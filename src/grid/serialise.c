#include "grid/serialise.h"

#include "base/array.h"
#include "base/ranks.h"

#include <stdlib.h>
#include <string.h>

enum { WIDEST_RIM = 2 };

static void *room_for(Archive *archive, size_t bytes) {
    void *room = array_new(bytes, 1);
    if (!room) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
    }
    return room;
}

static void accept(Archive *archive, flurry_status status, const flurry_error *cause) {
    if (status) {
        archive_fail(archive, status, "%s", cause->message);
    }
}

/* Call before each call on the ranks. False, on every rank, once any rank's archive has failed. */
static bool are_in_step(Archive *archive) {
    flurry_error cause;
    const flurry_status status = archive_check(archive, &cause);
    if (status) {
        ranks_agree(status, &cause);
    }
    return !status;
}

void serialise_gather_plane(Archive *archive, const Box *box, const Buffer *field, int z,
                            void *plane) {
    flurry_error cause;
    if (are_in_step(archive)) {
        accept(archive, box_gather_plane(box, field, z, plane, &cause), &cause);
    }
}

bool serialise_box(Archive *archive, const char *name, ValueType type, const Box *box,
                   Buffer *buffer) {
    const size_t width = value_bytes(type);
    if (!buffer || !archive_begin_record(archive, name, type, box_bytes(box) / width)) {
        return false;
    }
    void *plane = room_for(archive, box_plane_bytes(box));
    flurry_error cause;
    for (int z = 0; plane && z < box->size[AXIS_Z]; z++) {
        if (!archive_is_reading(archive)) {
            serialise_gather_plane(archive, box, buffer, z, plane);
        }
        if (archive_piece(archive, plane, box_plane_bytes(box) / width)) {
            accept(archive, box_scatter_plane(box, buffer, z, plane, &cause), &cause);
        }
    }
    free(plane);
    return archive_is_reading(archive) && archive_check(archive, NULL) == FLURRY_OK;
}

static bool serialise_cached_box(Archive *archive, const char *name, ValueType type, const Box *box,
                                 Buffer *buffer) {
    const bool is_shaped_alike = !archive_is_reading(archive) ||
                                 archive_count(archive, name) == box_bytes(box) / value_bytes(type);
    return is_shaped_alike && serialise_box(archive, name, type, box, buffer);
}

static Box rimmed(const Layout *layout, const Buffer *field, int normal) {
    return box_of_field(layout, field, normal, min_int(layout->low[AXIS_Z], WIDEST_RIM));
}

bool serialise_field(Archive *archive, const char *name, ValueType type, const Layout *layout,
                     Buffer *field, int normal) {
    const Box box = rimmed(layout, field, normal);
    return serialise_box(archive, name, type, &box, field);
}

bool serialise_cached_field(Archive *archive, const char *name, ValueType type,
                            const Layout *layout, Buffer *field, int normal) {
    const Box box = rimmed(layout, field, normal);
    return serialise_cached_box(archive, name, type, &box, field);
}

/* The sides are seen as a block whose x is the end, and which has only the ends that are the
 * domain's. */
bool serialise_cached_sides(Archive *archive, const char *name, const Layout *layout, Buffer *sides,
                            int axis) {
    const int inner = axis != AXIS_X ? AXIS_X : layout_has_axis(layout, AXIS_Y) ? AXIS_Y : AXIS_Z;
    const int along[] = {axis, inner, AXIS_X + AXIS_Y + AXIS_Z - axis - inner};
    Layout ends = {
        .size = {2}, .whole = {2}, .stride = {1, 2, 2 * (int)range_side(layout, axis).count[0]}};
    Box box = {&ends, buffer_bytes(sides) / layout_side_length(layout, axis) / 2,
               .size = {2, 1, 1}};
    for (int index = AXIS_Y; index < AXIS_COUNT; index++) {
        ends.size[index] = layout->size[along[index]];
        ends.whole[index] = layout->whole[along[index]];
        ends.offset[index] = layout->offset[along[index]];
        ends.low[index] = layout->low[along[index]];
        ends.high[index] = layout->high[along[index]];
        ends.first += ends.low[index] * ends.stride[index];
        if (layout_has_axis(layout, along[index])) {
            box.start[index] = -1;
            box.size[index] = ends.whole[index] + 3;
        }
    }
    ends = layout_window(&ends, AXIS_X, HAS_NEIGHBOUR(*layout, axis, 0),
                         2 - HAS_NEIGHBOUR(*layout, axis, 1));
    return serialise_cached_box(archive, name, VALUE_F32, &box, sides);
}

void serialise_gather(Archive *archive, void *items, size_t bytes) {
    flurry_error cause;
    if (are_in_step(archive)) {
        accept(archive, ranks_merge(items, bytes, &cause), &cause);
    }
}

uint64_t serialise_sum(Archive *archive, uint64_t own) {
    flurry_error cause;
    if (are_in_step(archive)) {
        accept(archive, ranks_count_up(own, NULL, &own, &cause), &cause);
    }
    return own;
}

void serialise_concatenate(Archive *archive, void *items, size_t own_bytes) {
    flurry_error cause;
    void *own = ranks_count() > 1 ? room_for(archive, own_bytes) : NULL;
    if (are_in_step(archive) && own) {
        accept(archive,
               ranks_concatenate(memcpy(own, items, own_bytes), own_bytes, items, FOR_FIRST_RANK,
                                 &cause),
               &cause);
    }
    free(own);
}

void serialise_shared_rows(Archive *archive, const char *table, const Column *columns, Buffer *rows,
                           const RowShare *share, size_t row_bytes) {
    char *all = room_for(archive, (share->total + share->count) * row_bytes);
    if (!all) {
        return;
    }
    char *own = all + share->total * row_bytes;
    buffer_read(rows, 0, own, share->count * row_bytes);
    for (size_t index = 0; index < share->count; index++) {
        memcpy(all + share->numbers[index] * row_bytes, own + index * row_bytes, row_bytes);
    }
    serialise_gather(archive, all, share->total * row_bytes);
    archive_rows(archive, table, columns, all, share->total, row_bytes);
    for (size_t index = 0; index < share->count; index++) {
        memcpy(own + index * row_bytes, all + share->numbers[index] * row_bytes, row_bytes);
    }
    buffer_write(archive_is_reading(archive) ? rows : NULL, 0, own, share->count * row_bytes);
    free(all);
}

bool serialise_array(Archive *archive, const char *name, ValueType type, Buffer *array) {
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

void serialise_rows(Archive *archive, const char *table, const Column *columns, Buffer *rows,
                    size_t count, size_t row_bytes) {
    void *copy = rows ? room_for(archive, count * row_bytes) : NULL;
    if (copy) {
        buffer_read(rows, 0, copy, count * row_bytes);
        archive_rows(archive, table, columns, copy, count, row_bytes);
        buffer_write(archive_is_reading(archive) ? rows : NULL, 0, copy, count * row_bytes);
    }
    free(copy);
}
