#include "wind/tracers.h"

#include "base/array.h"
#include "wind/blob.h"

#include <stdio.h>

enum { CHANNELS = 4 };

static int detail_of(const GridShape *shape, const WindSettings *settings) {
    return settings->dye_detail.given ? (int)settings->dye_detail.value
           : shape->dimensions == 2   ? 2
                                      : 1;
}

static double array_bytes(const GridShape *shape, int detail) {
    const double cells = (double)shape->size[AXIS_X] * shape->size[AXIS_Y] * shape->size[AXIS_Z];
    return cells * pow(detail, shape->dimensions) * CHANNELS * sizeof(float);
}

double tracers_bytes(const GridShape *shape, const WindSettings *settings) {
    return 3 * array_bytes(shape, detail_of(shape, settings));
}

void tracers_init(Tracers *tracers, Wind *wind) {
    const Grid *grid = wind->grid;
    *tracers = (Tracers){.grid = grid,
                         .wind = wind,
                         .settings = wind->settings,
                         .detail = detail_of(&grid->shape, wind->settings),
                         .size = {1, 1, 1}};
    FOR_EACH_AXIS(axis, &grid->layout) {
        tracers->size[axis] = grid->layout.size[axis] * tracers->detail;
    }
}

void tracers_allocate(Tracers *tracers) {
    if (tracers->values) {
        return;
    }
    const Grid *grid = tracers->grid;
    const size_t bytes = (size_t)array_bytes(&grid->shape, tracers->detail);
    Label detail;
    snprintf(detail.text, sizeof detail.text, "-DDETAIL=%d", tracers->detail);
    tracers->program = grid_program(grid, "wind/tracers.cl", detail.text);
    tracers->values = buffer_create(grid->device, bytes);
    for (size_t index = 0; index < COUNT_OF(tracers->spares); index++) {
        tracers->spares[index] = buffer_create(grid->device, bytes);
    }
}

static void note_heat(Tracers *tracers, double heat) {
    tracers->wind->governor.lift += fabs(heat * tracers->settings->buoyancy);
    tracers->has_heat = tracers->has_heat || heat != 0;
}

void tracers_lay(Tracers *tracers, Vec3 centre, double radius, Vec3 dye, double heat) {
    const Grid *grid = tracers->grid;
    tracers_allocate(tracers);
    Blob blob = blob_make(&grid->layout, centre, radius, tracers->detail, 0);
    vec3_to_floats(dye, blob.amount);
    blob.amount[CHANNELS - 1] = (float)heat;
    LAUNCH(tracers->program, "lay_tracers", range_box(&grid->layout, blob.size),
           LAYOUT(&grid->layout), tracers->values, grid->open[AXIS_X], grid->open[AXIS_Z],
           BY_VALUE(Blob, &blob));
    note_heat(tracers, heat);
}

void tracers_replace(Tracers *tracers, const float *values, double heat) {
    tracers_allocate(tracers);
    buffer_write(tracers->values, 0, values,
                 (size_t)array_bytes(&tracers->grid->shape, tracers->detail));
    note_heat(tracers, heat);
}

void tracers_lift(const Tracers *tracers, double seconds) {
    const Grid *grid = tracers->grid;
    if (tracers->has_heat && tracers->settings->buoyancy != 0) {
        LAUNCH(tracers->program, "lift_warm_air", range_block(&grid->layout, 1),
               LAYOUT(&grid->layout), grid->velocity[AXIS_Z],
               projection_conductance(&tracers->wind->projection)[AXIS_Z], tracers->values,
               tracers->settings->buoyancy * seconds);
        tracers->wind->stirred = true;
    }
}

void tracers_move(Tracers *tracers, double seconds) {
    if (!tracers->values) {
        return;
    }
    const Grid *grid = tracers->grid;
    const Range range = range_box(&grid->layout, tracers->size);
    Buffer *guess = tracers->spares[0];
    Buffer *next = tracers->spares[1];
    LAUNCH(tracers->program, "trace_back", range, LAYOUT(&grid->layout), guess, next,
           tracers->values, XYZ(grid->velocity), seconds / grid->shape.cell);
    LAUNCH(tracers->program, "correct_trace", range, LAYOUT(&grid->layout), next, guess,
           tracers->values, tracers->wind->sides.open_sides,
           exp(-tracers->settings->dye_fade * seconds), exp(-tracers->settings->cooling * seconds));
    tracers->spares[1] = tracers->values;
    tracers->values = next;
}

void tracers_list_state(const Tracers *tracers, FieldList *fields) {
    field_list_add(fields, (Field){"tracers", FIELD_ARRAY, tracers->values, 0});
}
