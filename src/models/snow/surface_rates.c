#include "models/snow/surface_rates.h"

enum { STEPS_PER_READING = 8 };

void gauge_init(Gauge *gauge, const Grid *grid) {
    *gauge = (Gauge){.program = grid_program(grid, "models/snow/surface_rates.cl", ""),
                     .readings = buffer_create(grid->device, READING_COUNT * sizeof(float)),
                     .readback = readback_create(grid->device, READING_COUNT * sizeof(float))};
}

bool gauge_read(Gauge *gauge, const Transport *transport, BedReading *reading) {
    if (++gauge->steps % STEPS_PER_READING) {
        return false;
    }
    const float *read = readback_wait(gauge->readback);
    if (read) {
        *reading =
            (BedReading){read[READING_MOVE] / STEPS_PER_READING, read[READING_GROWTH],
                         read[READING_FLUX], read[READING_DEPTH], read[READING_OVERFLOW] > 0};
    }
    const Cover *cover = transport->cover;
    buffer_clear(gauge->readings);
    LAUNCH(gauge->program, "read_gauge",
           range_sparse((size_t)cover->surface_count / SURFACES_PER_READER + 1), cover->surfaces,
           transport->streams, cover->surface_count, cover->overflow, gauge->readings);
    grid_reduce_blocks(cover->grid, (Slot){gauge->readings, 0}, READING_COUNT, FOLD_LARGEST);
    readback_start(gauge->readback, gauge->readings);
    return read != NULL;
}

void gauge_send_again(Gauge *gauge) {
    if (gauge->steps >= STEPS_PER_READING) {
        readback_start(gauge->readback, gauge->readings);
    }
}
