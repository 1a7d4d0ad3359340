/* A running world, which is the library's flurry_sim: a simulation, with its events, its monitors
 * and its display. It joins those, none of which knows of the ones after it. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "checkpoint/checkpoint.h"
#include "checkpoint/state.h"
#include "frame/frame.h"

typedef struct flurry_sim {
    Sim *sim;
    const flurry_sim_info *info; /* these five are the simulation's */
    const Scene *scene;          /* on its site, as the run began */
    const Settings *settings;
    const Notifier *notifier;
    const Plan *plan;

    Events events;
    Monitors monitors;
    Display display;
    Resumption resumption;
    flurry_ledger ledger; /* for the library's callers */
} World;

flurry_status world_create(const Scene *scene, const SimOptions *options, World **world,
                           flurry_error *error);

/* From a checkpoint, or the newest in a folder. */
flurry_status world_resume(const Scene *scene, const char *path, const SimOptions *options,
                           World **world, flurry_error *error);

/* What world_create does before it allocates. */
flurry_status world_plan(const Scene *scene, const SimOptions *options, Site *site,
                         Plan plans[MOST_LEVELS], Solids *solids, flurry_error *error);

void world_destroy(World *world);

/* A step, and all that happens between it and the next. */
flurry_status world_step(World *world, flurry_error *error);

flurry_status world_write_field(World *world, const char *name, const float *values, size_t count,
                                flurry_error *error);

flurry_status world_add_checkpoint(World *world, Archive *archive, flurry_error *error);
flurry_status world_save_checkpoint(World *world, const char *path, flurry_error *error);

#endif
