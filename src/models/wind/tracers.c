#include "models/wind/tracers.h"

#include "base/array.h"
#include "geometry/cells.h"
#include "models/wind/blob.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEAT_CHANNEL = 3, CHANNELS };

static int detail_of(const GridShape *shape, const WindSettings *settings) {
    return settings->dye_detail.given ? (int)settings->dye_detail.value
           : shape->dimensions == 2   ? 2
                                      : 1;
}

static double array_bytes(const GridShape *shape, int detail) {
    const Layout block = grid_layout(shape);
    const Layout wide = layout_widen(&block, HALO);
    return (double)layout_cells(&wide) * pow(detail, shape->dimensions) * TRACER_BYTES;
}

static Layout refined(const Grid *grid, int detail) {
    const Layout *block = &grid->layout;
    Layout fine = {0};
    int stride = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const int factor = layout_has_axis(block, axis) ? detail : 1;
        fine.size[axis] = factor * block->size[axis];
        fine.whole[axis] = factor * block->whole[axis];
        fine.offset[axis] = factor * block->offset[axis];
        fine.low[axis] = factor * HALO * HAS_NEIGHBOUR(*block, axis, 0);
        fine.high[axis] = factor * HALO * HAS_NEIGHBOUR(*block, axis, 1);
        fine.stride[axis] = stride;
        fine.first += fine.low[axis] * stride;
        stride *= axis < AXIS_Z ? factor * grid->wide.size[axis] : 1;
    }
    return fine;
}

double tracers_bytes(const GridShape *shape, const WindSettings *settings) {
    return 3 * array_bytes(shape, detail_of(shape, settings));
}

void tracers_allocate(Tracers *tracers) {
    if (tracers->values) {
        return;
    }
    const Grid *grid = tracers->grid;
    const size_t bytes = (size_t)array_bytes(&grid->shape, tracers->detail);
    Label detail;
    snprintf(detail.text, sizeof detail.text, "-DDETAIL=%d", tracers->detail);
    tracers->program = grid_program(grid, "models/wind/tracers.cl", detail.text);
    tracers->values = buffer_create(grid->device, bytes);
    for (size_t index = 0; index < COUNT_OF(tracers->spares); index++) {
        tracers->spares[index] = buffer_create(grid->device, bytes);
    }
}

static void note_heat(Tracers *tracers, double heat) {
    tracers->wind->step_control.buoyancy += fabs(heat * tracers->settings->buoyancy);
    tracers->has_heat = tracers->has_heat || heat != 0;
}

void tracers_lay(Tracers *tracers, Vec3 centre, double radius, Vec3 dye, double heat) {
    const Grid *grid = tracers->grid;
    tracers_allocate(tracers);
    Blob blob = blob_make(&grid->wide, centre, radius, tracers->detail, 0);
    vec3_to_floats(dye, blob.amount);
    blob.amount[HEAT_CHANNEL] = (float)heat;
    LAUNCH(tracers->program, "lay_tracers", range_box(&grid->layout, blob.size),
           LAYOUT(&grid->wide), tracers->values, grid->open[AXIS_X], grid->open[AXIS_Z],
           BY_VALUE(Blob, &blob));
    note_heat(tracers, heat);
}

void tracers_lift(const Tracers *tracers, double seconds) {
    const Grid *grid = tracers->grid;
    if (tracers->has_heat && tracers->settings->buoyancy != 0) {
        LAUNCH(tracers->program, "lift_warm_air", range_block(&grid->wide, 1), LAYOUT(&grid->wide),
               grid->velocity[AXIS_Z], projection_conductance(&tracers->wind->projection)[AXIS_Z],
               tracers->values, tracers->settings->buoyancy * seconds);
        tracers->wind->has_stale_ghosts = true;
    }
}

void tracers_move(Tracers *tracers, double seconds) {
    if (!tracers->values) {
        return;
    }
    const Grid *grid = tracers->grid;
    const Layout wide = layout_widen(&tracers->layout, HALO * tracers->detail);
    const Range range = range_box(&grid->layout, wide.size);
    Buffer *guess = tracers->spares[0];
    Buffer *next = tracers->spares[1];
    LAUNCH(tracers->program, "trace_back", range, LAYOUT(&grid->wide), guess, next, tracers->values,
           XYZ(grid->velocity), seconds / grid->shape.cell);
    LAUNCH(tracers->program, "correct_trace", range, LAYOUT(&grid->wide), next, guess,
           tracers->values, tracers->wind->conditions.open_sides,
           exp(-tracers->settings->dye_fade * seconds), exp(-tracers->settings->cooling * seconds));
    tracers->spares[1] = tracers->values;
    tracers->values = next;
    grid_exchange_quads(grid, &tracers->layout, next);
}

/* Zeroes until there has been any dye or heat. NULL if the device has failed. */
static float *read_channels(const Tracers *tracers) {
    float *all = device_new_array(tracers->grid->device, cell_count(tracers->size), TRACER_BYTES);
    if (all && tracers->values) {
        buffer_read(tracers->values, 0, all, buffer_bytes(tracers->values));
    }
    return all;
}

static void read_some(const Tracers *tracers, int first, int count, float *values) {
    float *all = read_channels(tracers);
    for (size_t index = 0; all && index < count * cell_count(tracers->size); index++) {
        values[index] = all[index / count * CHANNELS + first + index % count];
    }
    free(all);
}

/* Returns the greatest change. */
static double write_some(Tracers *tracers, int first, int count, const float *values) {
    float *all = read_channels(tracers);
    double greatest = 0;
    for (size_t index = 0; all && index < count * cell_count(tracers->size); index++) {
        float *own = &all[index / count * CHANNELS + first + index % count];
        greatest = fmax(greatest, fabsf(values[index] - *own));
        *own = values[index];
    }
    tracers_allocate(tracers);
    buffer_write(tracers->values, 0, all, buffer_bytes(tracers->values));
    free(all);
    return greatest;
}

static void read_dye(void *tracers, float *values) {
    read_some(tracers, 0, HEAT_CHANNEL, values);
}

static void write_dye(void *tracers, const float *values) {
    write_some(tracers, 0, HEAT_CHANNEL, values);
}

static void read_heat(void *tracers, float *values) {
    read_some(tracers, HEAT_CHANNEL, 1, values);
}

static void write_heat(void *tracers, const float *values) {
    note_heat(tracers, write_some(tracers, HEAT_CHANNEL, 1, values));
}

// clang-format off
static const FieldSpec rows[] = {
    {"values", NULL, IN_ARRAY, FIELD_STATE, FIELD_MEMBER(Tracers, values)},
    {"dye", "", AT_FINE_CELLS, FIELD_DERIVED, .components = 3, .read = read_dye,
     .write = write_dye, .maximum = 1e6},
    {"heat", "K", AT_FINE_CELLS, FIELD_DERIVED, .read = read_heat,
     .write = write_heat, .minimum = -1e4, .maximum = 1e4},
    {0},
};
// clang-format on

static const FieldTable tracer_fields = {"tracers", rows};

void tracers_init(Tracers *tracers, Wind *wind) {
    const Grid *grid = wind->grid;
    *tracers = (Tracers){.grid = grid,
                         .wind = wind,
                         .settings = wind->settings,
                         .detail = detail_of(&grid->shape, wind->settings)};
    tracers->layout = refined(grid, tracers->detail);
    memcpy(tracers->size, tracers->layout.whole, sizeof tracers->size);
    tracers->fields =
        (FieldSet){&tracer_fields, tracers, grid, wind->fields.settings, .fine = &tracers->layout};
    fields_allocate(&tracers->fields);
}
