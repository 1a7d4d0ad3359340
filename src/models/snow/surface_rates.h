/* Measures how fast the bed moves.
 *
 * A reading is taken every few steps and used when the next is taken. So the host never waits for
 * the step in hand, and a run still repeats exactly. */
#ifndef MODELS_SNOW_SURFACE_RATES_H
#define MODELS_SNOW_SURFACE_RATES_H

#include "device/readback.h"
#include "models/snow/saltation.h"

/* Each is the largest over all surfaces. */
typedef struct BedReading {
    double pace;         /* cells that the bed moved in a step, for whatever reason */
    double growth;       /* m a storm second, either way, by blown snow */
    double flux;         /* kg/m/s */
    double depth;        /* cells */
    bool has_overflowed; /* the top of the domain */
} BedReading;

typedef struct Gauge {
    Program *program;
    Buffer *readings;
    Readback *readback;
    uint64_t steps;
} Gauge;

void gauge_init(Gauge *gauge, const Grid *grid);

/* Call once a step. True if it has filled `reading`. */
bool gauge_read(Gauge *gauge, const Transport *transport, BedReading *reading);

/* After the readings and the count of steps have been written from outside. */
void gauge_send_again(Gauge *gauge);

#endif
