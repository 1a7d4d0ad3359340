/* Snowfall: where flakes enter the domain. */
#ifndef SNOW_SKY_H
#define SNOW_SKY_H

#include "snow/flakes.h"

/* For a pool with no slots, every function here does nothing. */
typedef struct Sky {
    const Flakes *flakes;
    Program *program;
    Buffer *gates;
    int gate_count;
} Sky;

double sky_bytes(const Layout *layout);

void sky_init(Sky *sky, const Flakes *flakes);

/* Fills the air of a new pool with flakes, and lists its other slots as free. */
void sky_fill(const Sky *sky);

/* Makes the flakes in the air heavier or lighter, as if the acceleration had always been `factor`
 * times as high. */
void sky_refill(const Sky *sky, double factor);

void sky_bear(const Sky *sky, double seconds);

#endif
