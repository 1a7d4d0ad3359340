/* What is known of a run as it stands. */
#ifndef RESULTS_FINDINGS_H
#define RESULTS_FINDINGS_H

#include "flurry/results.h"
#include "monitors/zones.h"
#include "results/run_map.h"
#include "results/wind_map.h"

/* Of summary.json, and of the files that it vouches for. */
enum { RESULTS_FORMAT_VERSION = 1 };

/* Start from the world, and free them whatever happens. */
typedef struct Findings {
    World *world;
    Outcome outcome;
    Zones zones;
    SnowAmount *snow;   /* on each floor of each level */
    PeakFigures *peaks; /* the same, with snow */
    PeakFigures peak;   /* of them all */
    StormPeriods periods;
    GroundWind wind;

    RunMap map; /* these only once they have been mapped */
    WindMap wind_map;
    WindMap wind_cut; /* in 2D, or without snow */
} Findings;

flurry_status findings_measure(Findings *findings, flurry_error *error);

/* A world of grains or slime has none. */
static inline bool findings_have_maps(const Findings *findings) {
    return !findings->world->info->plane_model;
}

/* Once they have been measured. */
flurry_status findings_map(Findings *findings, flurry_error *error);

/* How the search for a steady wind ended, such as "converged". */
const char *findings_convergence(const World *world);

/* A storm time as a date, where the run has a weather file, and else as the time from its start. */
Label findings_moment(const World *world, double seconds);

/* The roof with the greatest peak load or, with no roofs, the zone; NULL if none has a figure. */
const Zone *findings_heaviest(const Findings *findings);

void findings_free(Findings *findings);

/* summary.c */
void summary_append(Text *report, const Findings *findings, flurry_format format);

#endif
