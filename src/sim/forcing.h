/* The weather's drive of a run: what blows and falls in each step, and how fast its time goes. */
#ifndef SIM_FORCING_H
#define SIM_FORCING_H

#include "weather/weather.h"

typedef struct Forcing {
    const Weather *weather; /* with NULL, every function here does nothing */
    double blown;           /* kg/m that the whole run could move over exposed snow */
    double greatest_flux;   /* kg/m/s */
    double greatest_fall;   /* mm/h */
    double
        surface_limit; /* the acceleration that the snow surface has lately allowed; 0 if unknown */
} Forcing;

struct flurry_sim;

/* Gives the world's settings the weather of its first moment. */
void forcing_init(struct flurry_sim *sim);

/* In this order, before a step: the wind; the acceleration; and, once the step's length in wind
 * seconds is known, the snowfall. */
void forcing_set_wind(struct flurry_sim *sim);
void forcing_set_acceleration(struct flurry_sim *sim);
void forcing_set_snowfall(struct flurry_sim *sim, double seconds);

/* After a step: the storm time up to which nothing falls and nothing blows. */
double forcing_calm_until(const struct flurry_sim *sim);

/* Brings the weather in the world's info up to its clock. */
void forcing_describe(struct flurry_sim *sim);

#endif
