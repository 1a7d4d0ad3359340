#include "models/field.h"

#include "base/text.h"
#include "grid/serialise.h"

static bool exists(const FieldSpec *spec, const Settings *settings) {
    return !spec->exists || spec->exists(settings);
}

static Layout layout_at_location(FieldLocation location, const Layout *layout, const Layout *fine) {
    return location == AT_FINE_CELLS ? *fine
           : location == AT_COLUMNS  ? layout_of_columns(layout)
                                     : *layout;
}

Layout field_layout(Field field) {
    return layout_at_location(field.spec->location, &field.set->grid->layout, field.set->fine);
}

static bool is_allocated_from_its_row(const FieldSpec *spec) {
    return spec->role != FIELD_DERIVED && spec->location < IN_ARRAY &&
           (spec->member || !(spec->view || spec->find));
}

static size_t element_bytes(const FieldSpec *spec) {
    return value_bytes(field_type(spec)) *
           (spec->location == AT_FACES ? 1 : (size_t)field_components(spec));
}

static bool has_buffer(const FieldSpec *spec, const Layout *layout, int index) {
    return index < field_buffer_count(spec) &&
           (spec->location != AT_FACES || layout_has_axis(layout, index));
}

double fields_bytes(const FieldTable *table, const Settings *settings, const Layout *layout,
                    const Layout *fine) {
    double bytes = 0;
    for (const FieldSpec *spec = table->rows; spec->name; spec++) {
        for (int index = 0;
             exists(spec, settings) && is_allocated_from_its_row(spec) && index < AXIS_COUNT;
             index++) {
            const Layout own = layout_at_location(spec->location, layout, fine);
            bytes +=
                has_buffer(spec, &own, index) * (double)(layout_length(&own) * element_bytes(spec));
        }
    }
    return bytes;
}

static Buffer **storage_of(Field field) {
    static Buffer *none[AXIS_COUNT];
    const FieldSet *set = field.set;
    return field.spec->member ? (Buffer **)((char *)set->model + field.spec->member - 1)
           : set->own         ? set->own[field.spec - set->table->rows]
                              : none;
}

void fields_allocate(FieldSet *set) {
    size_t count = 0;
    while (set->table->rows[count].name) {
        count++;
    }
    set->own = device_host_memory(set->grid->device, count * sizeof *set->own);
    FOR_EACH_FIELD(field, set) {
        for (int index = 0; set->own && is_allocated_from_its_row(field.spec) && index < AXIS_COUNT;
             index++) {
            const Layout layout = field_layout(field);
            if (has_buffer(field.spec, &layout, index)) {
                storage_of(field)[index] =
                    grid_field(set->grid, &layout, element_bytes(field.spec));
            }
        }
    }
}

Field fields_next(const FieldSet *set, const FieldSpec *after) {
    if (!set || !set->table) {
        return (Field){0};
    }
    const FieldSpec *spec = after ? after + 1 : set->table->rows;
    while (spec->name && !exists(spec, set->settings)) {
        spec++;
    }
    return (Field){set, spec->name ? spec : NULL};
}

Field fields_find(const FieldSet *set, const char *name) {
    FOR_EACH_FIELD(field, set) {
        if (string_equal(field.spec->name, name)) {
            return field;
        }
    }
    return (Field){.set = set};
}

static Buffer *const *buffers_for(Field field, const Layout *layers) {
    const FieldSpec *spec = field.spec;
    return spec->find   ? spec->find(field.set->model, layers)
           : spec->view ? spec->view(field.set->model)
                        : storage_of(field);
}

Buffer *const *field_buffers(Field field) {
    return buffers_for(field, &field.set->grid->layout);
}

Buffer *const *field_layer_buffers(Field field, int z) {
    const Layout layer = layout_window(&field.set->grid->layout, AXIS_Z, z, z + 1);
    return buffers_for(field, &layer);
}

static Label record_of(Field field, int index) {
    const FieldSpec *spec = field.spec;
    static const char *const axes[] = {".x", ".y", ".z"};
    return spec->records[index] ? label_format("%s", spec->records[index])
                                : label_format("%s.%s%s", field.set->table->model, spec->name,
                                               spec->location == AT_FACES ? axes[index] : "");
}

static void serialise_buffer(Field field, int index, Archive *archive) {
    const FieldSpec *spec = field.spec;
    Buffer *buffer = (spec->member ? storage_of(field) : field_buffers(field))[index];
    const Layout layout = field_layout(field);
    const Label record = record_of(field, index);
    if (spec->location >= IN_ARRAY) {
        serialise_array(archive, record.text, field_type(spec), spec->records[0] ? buffer : NULL);
    } else if (spec->role == FIELD_CACHE) {
        serialise_cached_field(archive, record.text, field_type(spec), &layout, buffer,
                               CELL_CENTRED);
    } else {
        serialise_field(archive, record.text, field_type(spec), &layout, buffer,
                        spec->location == AT_FACES ? index : CELL_CENTRED);
    }
}

void fields_serialise(const FieldSet *set, Archive *archive) {
    FOR_EACH_FIELD(field, set) {
        for (int index = 0;
             field.spec->role != FIELD_WORK && index < field_buffer_count(field.spec); index++) {
            serialise_buffer(field, index, archive);
        }
    }
}
