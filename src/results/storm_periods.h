/* The storm that a run has been through, from its weather file or else from its run log. */
#ifndef RESULTS_STORM_PERIODS_H
#define RESULTS_STORM_PERIODS_H

#include "weather/weather.h"
#include "world/world.h"

typedef struct StormPeriods {
    WeatherSample *at; /* from the start to the present: at least two. The caller frees them. */
    size_t count;
    double mean_speed;
    double top_speed;
    double prevailing_from;   /* weighted by the cube of the speed, as drifting is */
    double unsimulated_speed; /* the greatest across a 2D world, which the figures leave out */
    double snowfall_mm;
    bool is_steady;
} StormPeriods;

flurry_status storm_periods_list(StormPeriods *periods, const World *world, flurry_error *error);

/* That of a whole run of a scene with a weather file, before it is made 2D. */
double storm_periods_prevailing_from(const Scene *scene);

#endif
