/* A world: built from a scene, and stepped. */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "flurry/features.h"
#include "sim/display.h"
#include "sim/mesher.h"
#include "sim/options.h"
#include "sim/solids.h"
#include "snow/snow.h"
#include "wind/tracers.h"
#include "wind/wind.h"

typedef struct flurry_sim {
    const Scene *scene;
    Plan plan;
    Solids solids;
    Voxels voxels; /* only the floors */

    Device *device;
    Grid grid;
    Wind wind;
    Tracers tracers;
    Snow snow; /* if info.has_snow */

    flurry_feature features[FEATURE_COUNT];
    flurry_splat *splats; /* waiting for the next step */
    size_t splat_count;
    size_t splat_capacity;

    flurry_sim_info info;
    bool diverged;
    double step_seconds; /* wall time in steps, without compiling */

    Mesher mesher;
    Display display;
} Sim;

/* The state, measured afresh. */
typedef struct Outcome {
    double divergence; /* the largest |div u| dt */
    uint64_t hash;
    Ledger ledger;
    double deepest_snow; /* m */
} Outcome;

/* build.c */
flurry_status sim_create(const Scene *scene, const SimOptions *options, Sim **sim,
                         flurry_error *error);
void sim_destroy(Sim *sim);

/* What sim_create does before it allocates. A machine with no device only gets a warning. */
flurry_status sim_rehearse(const Scene *scene, const SimOptions *options, Plan *plan,
                           Solids *solids, flurry_error *error);

/* step.c */
flurry_status sim_step(Sim *sim, flurry_error *error);
flurry_status sim_wait(Sim *sim, flurry_error *error);

/* commands.c */
flurry_status sim_splat(Sim *sim, const flurry_splat *splat, flurry_error *error);
flurry_status sim_set_feature(Sim *sim, const char *name, bool on, flurry_error *error);

/* measure.c: these wait for the device. */
flurry_status sim_measure(Sim *sim, Outcome *outcome, flurry_error *error);
flurry_status sim_snow_surface(Sim *sim, const SnowSurface **surface, flurry_error *error);
flurry_status sim_sample_wind(Sim *sim, const Vec3 *points, size_t count, Vec3 *winds,
                              flurry_error *error);

#endif
