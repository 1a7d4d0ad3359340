/* Measures how fast the snow surface moves.
 *
 * A reading is taken every few steps and used when the next is taken. So the host never waits for
 * the step in hand, and a run still repeats exactly. */
#ifndef MODELS_SNOW_SURFACE_RATES_H
#define MODELS_SNOW_SURFACE_RATES_H

#include "device/readback.h"
#include "models/snow/saltation.h"

/* Each is the largest over all surfaces. */
typedef struct SurfaceRates {
    double movement;     /* cells that the snow surface moved in a step, for whatever reason */
    double growth;       /* m a storm second, either way, by blown snow */
    double flux;         /* kg/m/s */
    double depth;        /* cells */
    double shift;        /* cells that it has moved since the wind was read */
    bool has_overflowed; /* the top of the domain */
} SurfaceRates;

typedef struct RateSampler {
    Program *program;
    Buffer *readings;
    Readback *readback;
    uint64_t steps;
} RateSampler;

void rate_sampler_init(RateSampler *sampler, const Grid *grid);

/* Call once a step. True if it has filled `reading`, which is of this very step if it `waits`. */
bool rate_sampler_read(RateSampler *sampler, const Saltation *saltation, bool waits,
                       SurfaceRates *reading);

/* After the readings and the count of steps have been written from outside. */
void rate_sampler_restart(RateSampler *sampler);

#endif
