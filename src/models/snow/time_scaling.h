/* Time scaling, or how a storm is compressed: the time acceleration, and how many flakes stand for
 * the snowfall. */
#ifndef MODELS_SNOW_TIME_SCALING_H
#define MODELS_SNOW_TIME_SCALING_H

#include "models/snow/surface_rates.h"

typedef struct TimeScaling {
    double acceleration;    /* storm seconds per wind second; in a plan, the most that it will be */
    double flakes_per_cell; /* in snowy air; 0 if none falls */
    uint32_t flake_amount;  /* units of FULL_VOXEL */
    double room_per_cell;   /* the flakes a cell that the slots were made for */
    uint32_t capacity;      /* slots for flakes */
    bool is_frozen;         /* the wind takes no steps, but is solved for when it is out of date */
} TimeScaling;

/* By which flakes are heavier than real ones. */
static inline double flake_acceleration(const TimeScaling *scaling) {
    return scaling->is_frozen ? 1 : scaling->acceleration;
}

TimeScaling time_scaling_plan(const GridShape *shape, const Settings *settings, bool is_frozen);

/* A block's share of the capacity. */
uint32_t time_scaling_slots(const TimeScaling *scaling, const Layout *block);

/* For settings or an automatic acceleration that have changed since. The slots stay as they are,
 * once there are any. */
void time_scaling_follow_settings(TimeScaling *scaling, const GridShape *shape,
                                  const Settings *settings);

/* Wind seconds in which the air crosses the domain, or would in the gentlest wind that moves snow.
 */
double flow_through_time(const GridShape *shape, const Settings *settings);

/* Wind seconds for which an automatic acceleration stays at 1. */
double spin_up_time(const GridShape *shape, const Settings *settings);

/* The highest acceleration at which the wind can follow a snow surface that moves as in `reading`.
 * A step lasts `seconds` of wind. */
double time_scaling_limit(const GridShape *shape, const Settings *settings,
                          const SurfaceRates *reading, double seconds);

/* Its parts, for weather that changes; each may be infinite. They are the limits that come of the
 * snow surface's reading, of a flux in kg/m/s that is yet to come, and of the present snowfall in a
 * run that brings so many millimetres of water in all. */
double time_scaling_surface_limit(const GridShape *shape, const Settings *settings,
                                  const SurfaceRates *reading, double seconds);
double time_scaling_flux_limit(const GridShape *shape, const Settings *settings, double flux,
                               double seconds);
double time_scaling_snowfall_limit(const GridShape *shape, const Settings *settings,
                                   double millimetres);

/* The storm seconds of a step in a frozen wind. `flux` is the forecast over exposed snow, in
 * kg/m/s, and would move all of the run's snow in `duration` seconds. */
double time_scaling_frozen_step(const GridShape *shape, const Settings *settings,
                                const SurfaceRates *reading, double flux, double duration);

#endif
