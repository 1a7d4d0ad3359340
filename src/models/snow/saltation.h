/* Saltation: snow that the wind carries along the surface. kernels/models/snow/saltation.cl moves
 * it, and friction.cl beside it has the law of the saturated flux. */
#ifndef MODELS_SNOW_SALTATION_H
#define MODELS_SNOW_SALTATION_H

#include "models/snow/flakes.h"

typedef struct Saltation {
    const Snowpack *snowpack;
    const Settings *settings;
    Program *program;
    Program *spindrift_program;
    Buffer *fluxes;   /* SaltationFlux, for each of the snowpack's surfaces */
    Buffer *arrivals; /* at each of them; zero between steps */
    Flakes spindrift; /* what has run off edges */
    bool has_coarser; /* a grid round this one gives its supply, and takes what leaves */
    uint32_t steps;
    double last_step; /* storm seconds; 0 while saltation is stopped */
} Saltation;

double saltation_bytes(const Layout *layout);

/* `flight_program` is for the spindrift. */
void saltation_init(Saltation *saltation, const Snowpack *snowpack, Program *flight_program,
                    const Settings *settings);

/* After the snowpack's surfaces have been listed anew, which must be while saltation is stopped. */
void saltation_follow_surfaces(Saltation *saltation);

/* One step. `lying` is the kg/m2 that lie on open land upwind. These two take effect with the next
 * snowpack_update. */
void saltation_step(Saltation *saltation, double storm_seconds, double lying);
void saltation_stop(Saltation *saltation);

/* What the next step will go by. */
SaltationParameters saltation_parameters(const Saltation *saltation, double storm_seconds,
                                         double lying);

/* Turns what has run off edges into flakes, which must then be moved. */
void saltation_launch_spindrift(const Saltation *saltation);

/* Takes the slots of the spindrift that has just been counted and injected. */
void saltation_book_spindrift(const Saltation *saltation);

#endif
