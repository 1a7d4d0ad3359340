#include "sim/fields.h"

#include "base/array.h"
#include "sim/quantities.h"

typedef enum FieldPlace { ON_CELLS, ON_TRACER_CELLS, ON_COLUMNS, ON_PLANE } FieldPlace;

typedef struct FieldRow {
    const char *name;
    const char *unit;
    int components;
    FieldPlace place;
    FieldReader *read;
    FieldWriter *write; /* or NULL */
    double minimum, maximum;
} FieldRow;

#define QUANTITY(name, unit, components) \
    name, unit, components, ON_CELLS, .read = field_read_quantity

static const FieldRow rows[] = {
    {QUANTITY("velocity", "m/s", 3), field_write_velocity, -200, 200},
    {QUANTITY("mean_velocity", "m/s", 3)},
    {QUANTITY("pressure", "Pa", 1)},
    {QUANTITY("k", "m2/s2", 1)},
    {QUANTITY("epsilon", "m2/s3", 1)},
    {QUANTITY("eddy_viscosity", "m2/s", 1)},
    {QUANTITY("snow", "", 1)},
    {QUANTITY("solid", "", 1)},
    {"dye", "", 3, ON_TRACER_CELLS, field_read_tracer, field_write_tracer, 0, 1e6},
    {"heat", "K", 1, ON_TRACER_CELLS, field_read_tracer, field_write_tracer, -1e4, 1e4},
    {"snow_depth", "m", 1, ON_COLUMNS, field_read_depths, field_write_depths, 0, 1e3},
    {"surface_height", "m", 1, ON_COLUMNS, .read = field_read_surface},
};

_Static_assert(COUNT_OF(rows) + MOST_PLANE_FIELDS <= MOST_FIELDS,
               "a world has room for every field");

static bool world_has(const Sim *sim, const FieldRow *row) {
    Quantity quantity;
    return row->read == field_read_quantity ? quantity_find(sim, row->name, &quantity)
                                            : row->read != field_read_depths || sim->info.has_snow;
}

static const PlaneField *plane_field(const Sim *sim, const char *name) {
    const PlaneField *field = sim->planar.model->fields;
    while (!string_equal(field->name, name)) {
        field++;
    }
    return field;
}

static flurry_status read_plane(Sim *sim, const flurry_field_info *field, float *values,
                                flurry_error *error) {
    plane_field(sim, field->name)->read(sim->planar.self, values);
    return device_check(sim->device, error);
}

static flurry_status write_plane(Sim *sim, const flurry_field_info *field, const float *values,
                                 flurry_error *error) {
    plane_field(sim, field->name)->write(sim->planar.self, values);
    return device_check(sim->device, error);
}

/* The table's, and then the plane model's. False past the last. */
static bool row_at(const Sim *sim, size_t index, FieldRow *row) {
    if (index < COUNT_OF(rows)) {
        *row = rows[index];
        return true;
    }
    const PlaneModel *model = sim->planar.model;
    const PlaneField *field = model ? &model->fields[index - COUNT_OF(rows)] : NULL;
    if (!field || !field->name) {
        return false;
    }
    *row = (FieldRow){field->name,    field->unit,   field->components,
                      ON_PLANE,       read_plane,    field->write ? write_plane : NULL,
                      field->minimum, field->maximum};
    return true;
}

static void list(Sim *sim) {
    Controls *controls = &sim->controls;
    const int plane[] = {sim->plan.plane.width, 1, sim->plan.plane.height};
    FieldRow row;
    for (size_t index = 0; row_at(sim, index, &row); index++) {
        if (!world_has(sim, &row)) {
            continue;
        }
        const int *size = row.place == ON_PLANE          ? plane
                          : row.place == ON_TRACER_CELLS ? sim->tracers.size
                                                         : sim->plan.shape.size;
        const int cells[] = {size[AXIS_X], size[AXIS_Y],
                             row.place == ON_COLUMNS ? 1 : size[AXIS_Z]};
        controls->fields[controls->field_count++] =
            (flurry_field_info){row.name,
                                row.unit,
                                row.components,
                                {XYZ(cells)},
                                cell_count(cells) * row.components,
                                row.write != NULL};
    }
}

const flurry_field_info *fields_at(Sim *sim, size_t index) {
    if (sim->controls.field_count == 0) {
        list(sim);
    }
    return index < sim->controls.field_count ? &sim->controls.fields[index] : NULL;
}

const flurry_field_info *fields_find(Sim *sim, const char *name) {
    const flurry_field_info *field;
    for (size_t index = 0; (field = fields_at(sim, index)); index++) {
        if (string_equal(field->name, name)) {
            break;
        }
    }
    return field;
}

static const char *nearest_name(Sim *sim, const char *name) {
    Nearest nearest = {.wanted = name};
    for (size_t index = 0; fields_at(sim, index); index++) {
        nearest_offer(&nearest, fields_at(sim, index)->name);
    }
    return nearest.name;
}

static flurry_status look_up(Sim *sim, const char *name, size_t count,
                             const flurry_field_info **field, FieldRow *row, flurry_error *error) {
    *field = fields_find(sim, name);
    if (!*field) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "this world has no field \"%s\"; the nearest that it has is \"%s\"", name,
                    nearest_name(sim, name));
    }
    if (count != (*field)->count) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s has %zu values, not %zu", name, (*field)->count,
                    count);
    }
    for (size_t index = 0; row_at(sim, index, row) && !string_equal(row->name, name);) {
        index++;
    }
    return sim_wait(sim, error);
}

flurry_status fields_read(Sim *sim, const char *name, float *values, size_t count,
                          flurry_error *error) {
    const flurry_field_info *field = NULL;
    FieldRow row;
    TRY(look_up(sim, name, count, &field, &row, error));
    TRY(row.read(sim, field, values, error));
    return sim_check(sim, error);
}

flurry_status fields_write(Sim *sim, const char *name, const float *values, size_t count,
                           flurry_error *error) {
    const flurry_field_info *field = NULL;
    FieldRow row;
    TRY(look_up(sim, name, count, &field, &row, error));
    if (!row.write) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s can only be read", name);
    }
    for (size_t index = 0; index < count; index++) {
        if (!(values[index] >= row.minimum && values[index] <= row.maximum)) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s[%zu] is %g, but must be from %g to %g", name,
                        index, values[index], row.minimum, row.maximum);
        }
    }
    TRY(row.write(sim, field, values, error));
    return sim_check(sim, error);
}
