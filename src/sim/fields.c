/* The models' public fields, as a program reads and writes them. */
#include "base/array.h"
#include "geometry/cells.h"
#include "models/field_values.h"
#include "sim/collective.h"
#include "sim/frozen_wind.h"
#include "sim/private.h"
#include "sim/prolongation.h"

static void list(Sim *sim) {
    Controls *controls = &sim->controls;
    size_t capacity = 0;
    for (int owner = 0; owner < FIELD_OWNER_COUNT; owner++) {
        FOR_EACH_FIELD(field, sim->levels->fields[owner]) {
            const FieldSpec *spec = field.spec;
            if (spec->unit &&
                ARRAY_RESERVE(controls->fields, capacity, controls->field_count + 1)) {
                flurry_field_info *info = &controls->fields[controls->field_count++];
                *info = (flurry_field_info){spec->name, spec->unit, field_components(spec),
                                            .count = field_value_count(field),
                                            .is_writable = spec->write != NULL};
                field_size(field, info->cells);
            }
        }
    }
}

const flurry_field_info *sim_field_at(Sim *sim, size_t index) {
    if (!sim->controls.fields) {
        list(sim);
    }
    return index < sim->controls.field_count ? &sim->controls.fields[index] : NULL;
}

const flurry_field_info *sim_find_field(Sim *sim, const char *name) {
    const flurry_field_info *field;
    for (size_t index = 0;
         (field = sim_field_at(sim, index)) && !string_equal(field->name, name);) {
        index++;
    }
    return field;
}

flurry_status sim_refuse_field(Sim *sim, const char *name, flurry_error *error) {
    Nearest nearest = {.wanted = name};
    for (size_t index = 0; sim_field_at(sim, index); index++) {
        nearest_offer(&nearest, sim_field_at(sim, index)->name);
    }
    return FAIL(error, FLURRY_BAD_INPUT,
                "this world has no field \"%s\"; the nearest that it has is \"%s\"", name,
                nearest.name);
}

static flurry_status look_up(Sim *sim, const char *name, size_t count, Field *field,
                             flurry_error *error) {
    *field = level_find_field(sim->levels, name);
    if (!field->spec) {
        sim_refuse_field(sim, name, error);
        return FLURRY_BAD_INPUT;
    }
    if (count != field_value_count(*field)) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s has %zu values, not %zu", name,
                    field_value_count(*field), count);
    }
    return sim_wait(sim, error);
}

static flurry_status check_values(Sim *sim, Field field, const float *values, size_t count,
                                  flurry_error *error) {
    TRY(device_check(sim->device, error));
    sim->diverged =
        sim->diverged || (field.spec->role != FIELD_DERIVED && !floats_are_finite(values, count));
    return sim_check(sim, error);
}

flurry_status sim_read_field(Sim *sim, const char *name, float *values, size_t count,
                             flurry_error *error) {
    Field field;
    TRY(look_up(sim, name, count, &field, error));
    field_read(field, values);
    return check_values(sim, field, values, count, error);
}

static flurry_status read_layer(Field field, int z, float *values, flurry_error *error) {
    field_read_layer(field, z, values);
    return device_check(field.set->grid->device, error);
}

flurry_status sim_read_layer(Sim *sim, const LayerRequest *layer, float *values,
                             flurry_error *error) {
    const Level *level = sim_level_at(sim, layer->level);
    const Field field = level_find_field(level, layer->field.text);
    TRY(ON_ALL_RANKS(COLLECTIVE_READ_LAYER, layer, sizeof *layer,
                     read_layer(field, layer->z, values, error), error));
    return check_values(sim, field, values,
                        field_value_count(field) / level->plan.shape.size[AXIS_Z], error);
}

flurry_status sim_write_field(Sim *sim, const char *name, const float *values, size_t count,
                              flurry_error *error) {
    Field field;
    TRY(look_up(sim, name, count, &field, error));
    const FieldSpec *spec = field.spec;
    if (!spec->write) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s can only be read", name);
    }
    for (size_t index = 0; index < count; index++) {
        if (!(values[index] >= spec->minimum && values[index] <= spec->maximum)) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s[%zu] is %g, but must be from %g to %g", name,
                        index, values[index], spec->minimum, spec->maximum);
        }
    }
    if (sim->level_count > 1 && string_equal(name, "snow_depth")) {
        return prolongation_write_depths(sim, values, error);
    }
    TRY(spec->check ? spec->check(field.set->model, values, error) : FLURRY_OK);
    if (!string_equal(name, "snow_depth")) {
        frozen_wind_end(sim);
    }
    spec->write(field.set->model, values);
    return sim_check(sim, error);
}
