#include "sim/coupling/immersed_boundary.h"

#include <string.h>

/* Cells that a body may move before a reading of the snow round it is replaced. */
static const double patch_margin = 2;

static Feeler feeler_for(const Mover *mover, const GridShape *shape) {
    const double radius = body_radius(&mover->body) / shape->cell;
    const int spacing = (int)fmin(ceil(2 * (radius + patch_margin) / (PATCH_WIDTH - 2)), 1e6);
    Feeler feeler = {.reach = mover->distances ? (float)(1.5 * radius + 1) : 0,
                     .patch.spacing = spacing};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        feeler.centre[axis] =
            (float)clamp(mover->body.frame.offset.at[axis] / shape->cell, -1e6, 1e6);
    }
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        feeler.patch.first[axis] =
            (int)floorf(feeler.centre[axis]) - spacing * (PATCH_WIDTH - 1) / 2;
    }
    return feeler;
}

static void send_for(Coupling *coupling, const Movers *movers, Readback *readback) {
    const Grid *grid = coupling->grid;
    const Cover *cover = coupling->cover;
    int slot = 0;
    for (const Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        if (mover->is_body) {
            const Feeler feeler = feeler_for(mover, &grid->shape);
            LAUNCH(coupling->feel_program, "touch", range_sparse(1), LAYOUT(&grid->layout),
                   coupling->touches, slot, XYZ(grid->velocity), grid->open[AXIS_Z],
                   cover ? cover->surfaces : (Buffer *)NULL, cover ? cover->shafts : (Buffer *)NULL,
                   BY_VALUE(Feeler, &feeler));
            slot++;
        }
    }
    grid_gather_items(grid, coupling->touches, slot * sizeof(Touches));
    slot = 0;
    for (const Mover *mover = movers->at; mover < movers->at + movers->count; mover++) {
        if (mover->is_body) {
            BedPatch patch = feeler_for(mover, &grid->shape).patch;
            patch.spacing = cover ? patch.spacing : 0;
            LAUNCH(coupling->feel_program, "feel", range_sparse(1), coupling->feelings,
                   coupling->touches, slot, BY_VALUE(BedPatch, &patch));
            slot++;
        }
    }
    readback_start(readback, coupling->feelings);
}

static void take_in(Movers *movers, Readback *readback) {
    const Feeling *feeling = readback_wait(readback);
    for (Mover *mover = movers->at; feeling && mover < movers->at + movers->count; mover++) {
        if (mover->is_body) {
            Surroundings *round = &mover->surroundings;
            round->wind = floats_are_finite(feeling->wind, AXIS_COUNT)
                              ? vec3_from_floats(feeling->wind)
                              : vec3(0, 0, 0);
            round->patch = feeling->patch;
            memcpy(round->bed, feeling->bed, sizeof round->bed);
            feeling++;
        }
    }
}

void coupling_feel(Coupling *coupling, Movers *movers) {
    if (movers->body_count) {
        send_for(coupling, movers, coupling->readbacks[coupling->readings++ % FEELING_LAG]);
        take_in(movers, coupling->readbacks[coupling->readings % FEELING_LAG]);
    }
}

void coupling_feel_now(Coupling *coupling, Movers *movers) {
    if (movers->body_count == 0) {
        return;
    }
    Device *device = coupling->grid->device;
    const size_t bytes = movers->body_count * sizeof(Feeling);
    if (!coupling->feel_program) {
        coupling->feel_program = grid_program(coupling->grid, "sim/body_sampling.cl", "");
    }
    /* The device frees nothing before its end, so what is outgrown is doubled. */
    if (!coupling->feelings || buffer_bytes(coupling->feelings) < bytes) {
        const size_t room = coupling->feelings ? 2 * bytes : bytes;
        coupling->feelings = buffer_create(device, room);
        coupling->touches = buffer_create(device, room / sizeof(Feeling) * sizeof(Touches));
        for (int index = 0; index < FEELING_LAG; index++) {
            coupling->readbacks[index] = readback_create(device, room);
        }
    }
    for (int index = 0; index < FEELING_LAG; index++) {
        send_for(coupling, movers, coupling->readbacks[index]);
    }
    take_in(movers, coupling->readbacks[0]);
}
