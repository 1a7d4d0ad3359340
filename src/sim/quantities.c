#include "sim/quantities.h"

#include "base/array.h"
#include "base/constants.h"

#include <stdlib.h>

static const struct {
    const char *name;
    const char *fields[AXIS_COUNT]; /* by their names in the state */
    double scale;
    bool is_counted;
    bool is_over_cell; /* the field holds it divided by the cell's edge */
} known[MOST_QUANTITIES] = {
    {"velocity", {"u", "v", "w"}, 1, false, false},
    {"mean_velocity", {"mean_u", "mean_v", "mean_w"}, 1, false, false},
    {"pressure", {"pressure"}, AIR_DENSITY, false, false},
    {"k", {"k"}, 1, false, false},
    {"epsilon", {"epsilon"}, 1, false, false},
    {"eddy_viscosity", {"eddy_viscosity"}, 1, false, true},
    {"snow", {"snow"}, 1.0 / FULL_VOXEL, true, false},
};

static const Buffer *find_field(const FieldList *fields, const char *name) {
    for (size_t index = 0; name && index < fields->count; index++) {
        if (string_equal(fields->at[index].name, name)) {
            return fields->at[index].buffer;
        }
    }
    return NULL;
}

size_t quantities_list(const Sim *sim, Quantity quantities[MOST_QUANTITIES]) {
    const FieldList fields = sim_list_state(sim);
    size_t count = 0;
    for (size_t row = 0; row < COUNT_OF(known); row++) {
        Quantity quantity = {.name = known[row].name,
                             .components = known[row].fields[AXIS_Z] ? AXIS_COUNT : 1,
                             .scale = known[row].scale *
                                      (known[row].is_over_cell ? sim->plan.shape.cell : 1),
                             .is_counted = known[row].is_counted};
        for (int component = 0; component < quantity.components; component++) {
            quantity.fields[component] = find_field(&fields, known[row].fields[component]);
        }
        if (quantity.fields[0]) {
            quantities[count++] = quantity;
        }
    }
    return count;
}

bool quantity_find(const Sim *sim, const char *name, Quantity *quantity) {
    Quantity quantities[MOST_QUANTITIES];
    const size_t count = quantities_list(sim, quantities);
    for (size_t index = 0; index < count; index++) {
        if (string_equal(quantities[index].name, name)) {
            *quantity = quantities[index];
            return true;
        }
    }
    return false;
}

typedef union Word {
    float real;
    uint32_t whole;
} Word;

/* A vector's component lies on the faces along its axis, and a cell gets the mean of its two. */
static bool gather_component(const Grid *grid, const Quantity *quantity, int component,
                             float *values) {
    const int normal = quantity->components > 1 ? component : CELL_CENTRED;
    Word *words = array_new(grid_dense_count(grid, normal), sizeof *words);
    if (!words) {
        return false;
    }
    if (quantity->fields[component]) {
        grid_gather(grid, quantity->fields[component], normal, words);
    }
    const int *size = grid->shape.size;
    const int sites[] = {size[AXIS_X] + (normal == AXIS_X), size[AXIS_Y] + (normal == AXIS_Y),
                         size[AXIS_Z] + (normal == AXIS_Z)};
    const size_t across = normal == CELL_CENTRED ? 0 : cell_stride(sites, normal);
    for (int cell[AXIS_COUNT] = {0}; cell[AXIS_Z] < size[AXIS_Z]; cell_next(size, cell)) {
        const Word *low = &words[cell_index(sites, cell)];
        const double value =
            quantity->is_counted ? low->whole : ((double)low->real + low[across].real) / 2;
        values[cell_index(size, cell) * quantity->components + component] =
            (float)(value * quantity->scale);
    }
    free(words);
    return true;
}

flurry_status quantity_gather(Sim *sim, const Quantity *quantity, float *values,
                              flurry_error *error) {
    for (int component = 0; component < quantity->components; component++) {
        if (!gather_component(&sim->grid, quantity, component, values)) {
            return FAIL_MEMORY(error);
        }
    }
    const size_t count = cell_count(sim->grid.shape.size) * quantity->components;
    sim->diverged = sim->diverged || !floats_are_finite(values, count);
    return sim_check(sim, error);
}
