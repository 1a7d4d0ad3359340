#include "sim/quantities.h"

#include "base/array.h"
#include "base/constants.h"
#include "grid/transfer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const char *fields[AXIS_COUNT]; /* by their names in the state */
    double scale;
    bool is_counted;
    bool is_over_cell; /* the field holds it divided by the cell's edge */
} known[MOST_QUANTITIES - 1] = {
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
    quantities[count++] = (Quantity){"solid", .components = 1, .is_solid = true};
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
static flurry_status gather_component(const Grid *grid, const Quantity *quantity, int component,
                                      int z, float *values, flurry_error *error) {
    const Buffer *field = quantity->fields[component];
    const int normal = quantity->components > 1 ? component : CELL_CENTRED;
    const Box box = box_of_field(&grid->layout, field, normal, 0);
    const size_t plane = cell_stride(box.size, AXIS_Z);
    Word *words = array_new(2 * plane, sizeof *words);
    flurry_status status = words ? FLURRY_OK : FAIL_MEMORY(error);
    for (int above = 0; !status && field && above <= (normal == AXIS_Z); above++) {
        status = box_gather_plane(&box, field, z + above, words + above * plane, error);
    }
    const int size[] = {grid->shape.size[AXIS_X], grid->shape.size[AXIS_Y], 1};
    const size_t across = normal == CELL_CENTRED ? 0 : cell_stride(box.size, normal);
    for (int cell[AXIS_COUNT] = {0}; !status && values && cell[AXIS_Z] == 0;
         cell_next(size, cell)) {
        const Word *low = &words[cell_index(box.size, cell)];
        const double value =
            quantity->is_counted ? low->whole : ((double)low->real + low[across].real) / 2;
        values[cell_index(size, cell) * quantity->components + component] =
            (float)(value * quantity->scale);
    }
    free(words);
    return status;
}

static flurry_status find_solid_shares(Sim *sim, flurry_error *error) {
    SolidShares *solid = &sim->solid_shares;
    if (!solid->at || solid->revision != sim->info.solids_revision) {
        free(solid->at);
        const Mesh mesh = solids_without_boards(&sim->solids);
        *solid = (SolidShares){voxels_solid_shares(&sim->voxels.shape, &mesh),
                               sim->info.solids_revision};
    }
    return solid->at ? FLURRY_OK : FAIL_MEMORY(error);
}

static flurry_status gather_solid(Sim *sim, int z, float *values, flurry_error *error) {
    TRY(find_solid_shares(sim, error));
    const Voxels *voxels = &sim->voxels;
    const Slab *slab = &voxels->shape.slab;
    const size_t count = cell_stride(voxels->shape.size, AXIS_Z);
    const size_t start = slab->start * cell_stride(voxels->shape.size, slab->axis);
    float *layer = array_new(count, sizeof *layer);
    TRY(layer ? FLURRY_OK : FAIL_MEMORY(error));
    for (int cell[AXIS_COUNT] = {0, 0, z}; cell[AXIS_Z] == z; cell_next(voxels->held, cell)) {
        const float share = sim->solid_shares.at[cell_index(voxels->held, cell)];
        layer[start + voxels_column(voxels, cell[AXIS_X], cell[AXIS_Y])] =
            slab_owns(slab, cell) ? share : 0;
    }
    grid_gather_bytes(&sim->grid, layer, count * sizeof *layer);
    if (values) {
        memcpy(values, layer, count * sizeof *layer);
    }
    free(layer);
    return device_check(sim->device, error);
}

static flurry_status gather_layer(Sim *sim, const Quantity *quantity, int z, float *values,
                                  flurry_error *error) {
    if (quantity->is_solid) {
        return gather_solid(sim, z, values, error);
    }
    for (int component = 0; component < quantity->components; component++) {
        TRY(gather_component(&sim->grid, quantity, component, z, values, error));
    }
    return device_check(sim->device, error);
}

static size_t layer_length(const Sim *sim, const Quantity *quantity) {
    return cell_stride(sim->grid.shape.size, AXIS_Z) * quantity->components;
}

flurry_status quantity_gather_layer(Sim *sim, const Quantity *quantity, int z, float *values,
                                    flurry_error *error) {
    LayerOrder order = {.z = z};
    snprintf(order.quantity.text, sizeof order.quantity.text, "%s", quantity->name);
    TRY(ON_ALL_RANKS(COLLECTIVE_GATHER, &order, sizeof order,
                     gather_layer(sim, quantity, z, values, error), error));
    sim->diverged =
        sim->diverged || (values && !floats_are_finite(values, layer_length(sim, quantity)));
    return sim_check(sim, error);
}

flurry_status quantity_gather(Sim *sim, const Quantity *quantity, float *values,
                              flurry_error *error) {
    for (int z = 0; z < sim->grid.shape.size[AXIS_Z]; z++) {
        TRY(quantity_gather_layer(sim, quantity, z, values + z * layer_length(sim, quantity),
                                  error));
    }
    return FLURRY_OK;
}
