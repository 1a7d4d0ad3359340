/* Snow that the wind blows along the bed. */
#ifndef MODELS_SNOW_SALTATION_H
#define MODELS_SNOW_SALTATION_H

#include "models/snow/flakes.h"

typedef struct Transport {
    const Cover *cover;
    const Settings *settings;
    Program *program;
    Program *spindrift_program;
    Buffer *streams;  /* SnowStream, for each of the cover's surfaces */
    Buffer *arrivals; /* at each of them; zero between steps */
    Flakes spindrift; /* what has run off edges */
    uint32_t steps;
    double last_step; /* storm seconds; 0 in a lull */
} Transport;

double transport_bytes(const Layout *layout);

/* `flight_program` is for the spindrift. */
void transport_init(Transport *transport, const Cover *cover, Program *flight_program,
                    const Settings *settings);

/* After the cover's surfaces have been listed anew, which must be in a lull. */
void transport_follow_surfaces(Transport *transport);

/* One step. `lying` is the kg/m2 that lie on open land upwind. These two take effect with the next
 * cover_settle. */
void transport_blow(Transport *transport, double storm_seconds, double lying);
void transport_lull(Transport *transport);

/* Turns what has run off edges into flakes, which must then be moved. */
void transport_shed(const Transport *transport);

#endif
