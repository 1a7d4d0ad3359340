/* Snowfall: where flakes enter the domain. */
#ifndef MODELS_SNOW_INJECTION_H
#define MODELS_SNOW_INJECTION_H

#include "models/snow/flakes.h"

/* For a pool with no slots, every function here does nothing. */
typedef struct Sky {
    const Flakes *flakes;
    Program *program;
    Buffer *gates;
    int gate_count;
    uint32_t fills; /* so far; each has another pattern */
} Sky;

double sky_bytes(const Layout *layout);

void sky_init(Sky *sky, const Flakes *flakes);

/* Gives the block's gates or, if `gates` is NULL, their numbers among the domain's. Returns how
 * many the domain has. */
size_t sky_list_gates(const Flakes *flakes, Gate *gates, size_t *numbers);

/* Fills an empty pool's air with flakes, and lists its other slots as free. Both of these book what
 * they add to `account`. */
void sky_fill(Sky *sky, int account);

/* Makes the flakes in the air heavier or lighter, as if the snowfall or the acceleration had always
 * been `factor` times as high. With 0 it empties the pool. */
void sky_refill(const Sky *sky, double factor, int account);

void sky_bear(const Sky *sky, double seconds);

#endif
