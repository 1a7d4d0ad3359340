#include "models/snow/surface_rates.h"

enum { STEPS_PER_READING = 8 };

void rate_sampler_init(RateSampler *sampler, const Grid *grid) {
    *sampler =
        (RateSampler){.program = grid_program(grid, "models/snow/surface_rates.cl", ""),
                      .readings = buffer_create(grid->device, READING_COUNT * sizeof(float)),
                      .readback = readback_create(grid->device, READING_COUNT * sizeof(float))};
}

static void start_reading(RateSampler *sampler, const Saltation *saltation) {
    const Snowpack *snowpack = saltation->snowpack;
    buffer_clear(sampler->readings);
    LAUNCH(sampler->program, "measure_surface_rates", snowpack_readers(snowpack),
           snowpack->surfaces, saltation->fluxes, saltation->winds->winds, snowpack->surface_count,
           snowpack->overflow, sampler->readings);
    grid_reduce_blocks(snowpack->grid, (Slot){sampler->readings, 0}, READING_COUNT, REDUCE_MAX);
    readback_start(sampler->readback, sampler->readings);
}

bool rate_sampler_read(RateSampler *sampler, const Saltation *saltation, bool waits,
                       SurfaceRates *reading) {
    if (++sampler->steps % STEPS_PER_READING) {
        return false;
    }
    if (waits) {
        start_reading(sampler, saltation);
    }
    const float *read = readback_wait(sampler->readback);
    if (read) {
        *reading = (SurfaceRates){read[READING_MOVE] / STEPS_PER_READING,
                                  read[READING_GROWTH],
                                  read[READING_FLUX],
                                  read[READING_DEPTH],
                                  read[READING_SHIFT],
                                  read[READING_OVERFLOW] > 0};
    }
    if (read && waits && saltation->last_step > 0) {
        const double cell = saltation->snowpack->grid->shape.cell;
        reading->growth = fmin(reading->growth, reading->movement * cell / saltation->last_step);
    }
    if (!waits) {
        start_reading(sampler, saltation);
    }
    return read != NULL;
}

void rate_sampler_restart(RateSampler *sampler) {
    if (sampler->steps >= STEPS_PER_READING) {
        readback_start(sampler->readback, sampler->readings);
    }
}
