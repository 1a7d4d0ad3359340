/* The snow in the air. */
#ifndef SNOW_FLAKES_H
#define SNOW_FLAKES_H

#include "snow/cover.h"
#include "snow/storm.h"

/* With no snowfall there is no slot, and every function here does nothing. */
typedef struct Flakes {
    const Cover *cover;
    Program *births_program;
    Program *flight_program;
    Snowfall fall;
    Buffer *slots; /* Flake */
    Buffer *free_slots;
    Buffer *gates;
    int gate_count;
} Flakes;

double flakes_bytes(const Layout *layout, const Storm *storm);

void flakes_init(Flakes *flakes, const Cover *cover, const Settings *settings, const Storm *storm);

/* Fills the air with flakes if `snowing`, and the list of free slots either way. */
void flakes_start(const Flakes *flakes, bool snowing);

void flakes_bear(const Flakes *flakes, double seconds);

/* Those that land go into the cover's deposits. */
void flakes_move(const Flakes *flakes, double seconds);

#endif
