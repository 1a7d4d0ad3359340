/* A pool of flakes in the air. */
#ifndef MODELS_SNOW_FLAKES_H
#define MODELS_SNOW_FLAKES_H

#include "models/snow/snowpack.h"

enum { FLAKE_WORDS = sizeof(Flake) / sizeof(uint32_t), MOST_FLAKES_FOLLOWED = 100000 };

/* With no capacity there is no slot, and nothing moves. */
typedef struct Flakes {
    const Snowpack *snowpack;
    Program *program;
    Program *sort_program;
    Snowfall fall;
    Buffer *counters;   /* where they are booked */
    Buffer *slots;      /* Flake */
    Buffer *free_slots; /* see kernels/models/snow/flake.cl */
    Buffer *bins;
    Buffer *sorted[FLAKE_WORDS]; /* NULL if the grid's scratch arrays have room for them */
    Buffer *strayed;             /* see kernels/models/snow/followed.cl */
    Buffer *transit;             /* these two are for grid_migrate, and NULL in a whole domain */
    Buffer *leaving;
    uint32_t moves;
} Flakes;

double flakes_bytes(const Layout *layout, uint32_t capacity);

/* `program` is models/snow/flight.cl. No flake can be injected until the slots have been listed as
 * free. */
void flakes_init(Flakes *flakes, const Snowpack *snowpack, Program *program, Buffer *counters,
                 const Settings *settings, uint32_t capacity);
void flakes_free_all_slots(const Flakes *flakes);

/* In units, over the whole domain. It waits for the device. */
uint64_t flakes_mass(const Flakes *flakes);

/* Those that land go into the surfaces' deposits, and those that cross a block boundary to the next
 * block. */
void flakes_move(Flakes *flakes, double seconds);

#endif
