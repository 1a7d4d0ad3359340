/* The storm that a run has been through, from its weather file or else from its journal. */
#ifndef RESULTS_STORM_PERIODS_H
#define RESULTS_STORM_PERIODS_H

#include "sim/sim.h"
#include "weather/weather.h"

typedef struct Spells {
    WeatherSample *at; /* from the start to the present: at least two. The caller frees them. */
    size_t count;
    double mean_speed;
    double top_speed;
    double prevailing_from;   /* weighted by the cube of the speed, as drifting is */
    double unsimulated_speed; /* the greatest across a 2D world, which the figures leave out */
    double snowfall_mm;
    bool is_steady;
} Spells;

flurry_status spells_list(Spells *spells, const Sim *sim, flurry_error *error);

/* That of a whole run of a scene with a weather file, before it is made 2D. */
double spells_prevailing_from(const Scene *scene);

#endif
