#include "grid/serialise.h"
#include "sim/level/coupling.h"

#include <string.h>

/* Cells that a body may move before a reading of the snow round it is replaced. */
static const double patch_margin = 2;

static BodyStencil stencil_for(const Mover *mover, const GridShape *shape) {
    const double radius = body_radius(&mover->body) / shape->cell;
    const int spacing = (int)fmin(ceil(2 * (radius + patch_margin) / (PATCH_WIDTH - 2)), 1e6);
    BodyStencil stencil = {.reach = mover->distances ? (float)(1.5 * radius + 1) : 0,
                           .patch.spacing = spacing};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        stencil.centre[axis] =
            (float)clamp(mover->body.frame.offset.at[axis] / shape->cell, -1e6, 1e6);
    }
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        stencil.patch.first[axis] =
            (int)floorf(stencil.centre[axis]) - spacing * (PATCH_WIDTH - 1) / 2;
    }
    return stencil;
}

static void send_for(Coupling *coupling, const Movers *movers, Readback *readback) {
    const Grid *grid = coupling->grid;
    const Snowpack *snowpack = coupling->snowpack ? coupling->snowpack : &(Snowpack){0};
    int slot = 0;
    for (const Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        if (mover->is_body) {
            const BodyStencil stencil = stencil_for(mover, &grid->shape);
            LAUNCH(coupling->sampling_program, "touch", range_sparse(1), LAYOUT(&grid->layout),
                   coupling->points, slot, XYZ(grid->velocity), grid->open[AXIS_Z],
                   snowpack->surfaces, SEGMENTS(snowpack), BY_VALUE(BodyStencil, &stencil));
            slot++;
        }
    }
    grid_gather_items(grid, coupling->points, slot * sizeof(SamplePoints));
    slot = 0;
    for (const Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        if (mover->is_body) {
            SurfacePatch patch = stencil_for(mover, &grid->shape).patch;
            patch.spacing = snowpack ? patch.spacing : 0;
            LAUNCH(coupling->sampling_program, "sample_body", range_sparse(1), coupling->samples,
                   coupling->points, slot, BY_VALUE(SurfacePatch, &patch));
            slot++;
        }
    }
    readback_start(readback, coupling->samples);
}

static void take_in(Movers *movers, Readback *readback) {
    const BodySample *sample = readback_wait(readback);
    for (Mover *mover = movers->at; sample && mover < movers->at + movers->count; mover++) {
        if (mover->is_body) {
            Surroundings *round = &mover->surroundings;
            round->wind = floats_are_finite(sample->wind, AXIS_COUNT)
                              ? vec3_from_floats(sample->wind)
                              : vec3(0, 0, 0);
            round->patch = sample->patch;
            memcpy(round->snow, sample->snow, sizeof round->snow);
            sample++;
        }
    }
}

void coupling_sample(Coupling *coupling, Movers *movers) {
    if (movers->body_count) {
        send_for(coupling, movers, coupling->readbacks[coupling->readings++ % SAMPLING_LAG]);
        take_in(movers, coupling->readbacks[coupling->readings % SAMPLING_LAG]);
    }
}

void coupling_sample_now(Coupling *coupling, Movers *movers) {
    if (movers->body_count == 0) {
        return;
    }
    Device *device = coupling->grid->device;
    const size_t bytes = movers->body_count * sizeof(BodySample);
    if (!coupling->sampling_program) {
        coupling->sampling_program = grid_program(coupling->grid, "sim/body_sampling.cl", "");
    }
    /* The device frees nothing before its end, so what is outgrown is doubled. */
    if (!coupling->samples || buffer_bytes(coupling->samples) < bytes) {
        const size_t room = coupling->samples ? 2 * bytes : bytes;
        coupling->samples = buffer_create(device, room);
        coupling->points = buffer_create(device, room / sizeof(BodySample) * sizeof(SamplePoints));
        for (int index = 0; index < SAMPLING_LAG; index++) {
            coupling->readbacks[index] = readback_create(device, room);
        }
    }
    for (int index = 0; index < SAMPLING_LAG; index++) {
        send_for(coupling, movers, coupling->readbacks[index]);
    }
    take_in(movers, coupling->readbacks[0]);
}

static const Column sample_columns[] = {
    {COLUMN("wind", BodySample, wind)},
    {COLUMN("patch.first", BodySample, patch.first)},
    {COLUMN("patch.spacing", BodySample, patch.spacing)},
    {COLUMN("bed", BodySample, snow)},
    {0},
};

_Static_assert(SAMPLING_LAG == 2, "a longer lag leaves more than one reading unread");

void coupling_serialise(Coupling *coupling, const Movers *movers, Archive *archive) {
    if (movers->body_count == 0) {
        return;
    }
    serialise_rows(archive, "movers.unread", sample_columns, coupling->samples, movers->body_count,
                   sizeof(BodySample));
    for (int index = 0; archive_is_reading(archive) && index < SAMPLING_LAG; index++) {
        readback_start(coupling->readbacks[index], coupling->samples);
    }
}
