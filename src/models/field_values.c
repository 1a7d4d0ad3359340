#include "models/field_values.h"

#include "geometry/cells.h"
#include "grid/transfer.h"

#include <stdlib.h>
#include <string.h>

void field_size(Field field, int size[AXIS_COUNT]) {
    const Layout layout = field_layout(field);
    memcpy(size, layout.whole, sizeof layout.whole);
}

size_t field_value_count(Field field) {
    int size[AXIS_COUNT];
    field_size(field, size);
    return cell_count(size) * field_components(field.spec);
}

double field_scale(Field field) {
    const FieldSpec *spec = field.spec;
    return (spec->scale != 0 ? spec->scale : 1) *
           (spec->is_over_cell ? field.set->grid->shape.cell : 1);
}

static double value_at(const void *values, ValueType type, size_t index) {
    switch (type) {
    case VALUE_U8:
        return ((const uint8_t *)values)[index];
    case VALUE_U16:
        return ((const uint16_t *)values)[index];
    case VALUE_I32:
        return ((const int32_t *)values)[index];
    case VALUE_U32:
        return ((const uint32_t *)values)[index];
    default:
        return ((const float *)values)[index];
    }
}

/* A vector's component lies on the faces along its axis, and a cell gets the mean of its two. */
static void read_component(Field field, int component, int z, float *values) {
    const Grid *grid = field.set->grid;
    const Buffer *buffer = field_layer_buffers(field, z)[component];
    const ValueType type = field_type(field.spec);
    const int normal = field.spec->location == AT_FACES ? component : CELL_CENTRED;
    const Layout layout = field_layout(field);
    const Box box = box_of_field(&layout, buffer, normal, 0);
    const size_t plane_bytes = cell_stride(box.size, AXIS_Z) * value_bytes(type);
    char *planes = device_new_array(grid->device, 2, plane_bytes);
    for (int above = 0; planes && buffer && above <= (normal == AXIS_Z); above++) {
        flurry_error cause;
        const flurry_status status =
            box_gather_plane(&box, buffer, z + above, planes + above * plane_bytes, &cause);
        if (status) {
            device_fail(grid->device, status, "%s", cause.message);
        }
    }

    const int size[] = {layout.whole[AXIS_X], layout.whole[AXIS_Y], 1};
    const size_t across = normal == CELL_CENTRED ? 0 : cell_stride(box.size, normal);
    const double scale = field_scale(field);
    for (int cell[AXIS_COUNT] = {0}; planes && cell[AXIS_Z] == 0; cell_next(size, cell)) {
        const size_t low = cell_index(box.size, cell);
        const double value =
            (value_at(planes, type, low) + value_at(planes, type, low + across)) / 2;
        values[cell_index(size, cell) * field_components(field.spec) + component] =
            (float)(value * scale);
    }
    free(planes);
}

void field_read_layer(Field field, int z, float *values) {
    if (!field.spec) {
        device_fail(
            field.set->grid->device, FLURRY_BAD_INPUT,
            "a field of the %s reads one that this scene does not have; give its row an `exists`",
            field.set->table->model);
        return;
    }
    if (field.spec->read_layer) {
        field.spec->read_layer(field.set->model, z, values);
    }
    for (int component = 0; component < field_buffer_count(field.spec); component++) {
        read_component(field, component, z, values);
    }
}

void field_read(Field field, float *values) {
    if (field.spec->read) {
        field.spec->read(field.set->model, values);
        return;
    }
    const int layers = field_layout(field).whole[AXIS_Z];
    for (int z = 0; z < layers; z++) {
        field_read_layer(field, z, values + z * (field_value_count(field) / layers));
    }
}
