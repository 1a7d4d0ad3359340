/* Movers on the device: they push the air and the snow, and bodies sample both. */
#ifndef SIM_LEVEL_COUPLING_H
#define SIM_LEVEL_COUPLING_H

#include "device/readback.h"
#include "models/movers/movers.h"
#include "models/snow/snowpack.h"
#include "models/wind/wind.h"

/* Steps between a reading and its use, so that the host does not wait and runs repeat. */
enum { SAMPLING_LAG = 2 };

/* Set the first three, and leave the rest {0}. Kernels are compiled on first use. */
typedef struct Coupling {
    Grid *grid;
    Wind *wind;
    Snowpack *snowpack; /* NULL without snow */
    Program *push_program;
    Program *sampling_program;
    Buffer *samples; /* a BodySample for each body */
    Buffer *points;  /* and the SamplePoints that it is made of */
    Readback *readbacks[SAMPLING_LAG];
    uint64_t readings;
} Coupling;

/* After movers_assemble. It waits for the device. False without memory. */
bool coupling_take_movers(Coupling *coupling, Movers *movers);

/* Between the two halves of the wind's step: gives the air within each solid its velocity. */
void coupling_push_air(Coupling *coupling, Movers *movers, double seconds);

/* Moves the snow that is in the way of a motion to beside it. `open_sides` is as in
 * TransportParameters. */
void coupling_push_snow(Coupling *coupling, const Movers *movers, double seconds, uint32_t seed,
                        int open_sides);

/* body_sampling.c: ends a step. It sends for the bodies' surroundings, and takes in those that are
 * due.
 */
void coupling_sample(Coupling *coupling, Movers *movers);

/* body_sampling.c: starts that anew, with a reading that it waits for. */
void coupling_sample_now(Coupling *coupling, Movers *movers);

/* body_sampling.c: the reading that has yet to be taken in. */
void coupling_serialise(Coupling *coupling, const Movers *movers, Archive *archive);

#endif
