/* probes/NAME.history.csv: the wind at a probe's points, at every step. */
#ifndef RESULTS_HISTORIES_H
#define RESULTS_HISTORIES_H

#include "base/archive/archive.h"
#include "monitors/probe_history.h"
#include "results/folder/growing_file.h"
#include "world/world.h"

typedef struct History {
    Entity entity; /* a copy, as the world's list may change */
    GrowingFile file;
} History;

typedef struct Histories {
    World *world;
    ProbeHistory probe_history;
    History *at;
    size_t count;
    bool blown_up; /* they end before the first step with a value that is not finite */
} Histories;

/* Release them even if this fails. */
flurry_status histories_begin(Histories *histories, World *world, OutputFolder *folder,
                              flurry_error *error);

/* The same for those that a checkpoint has. */
flurry_status histories_resume(Histories *histories, World *world, OutputFolder *folder,
                               Archive *archive, flurry_error *error);

/* Puts all the steps so far on the disk, and notes in the checkpoint how far that is. */
flurry_status histories_secure(Histories *histories, Archive *archive, flurry_error *error);

/* Adds the step that was queued last. */
flurry_status histories_follow(Histories *histories, flurry_error *error);

flurry_status histories_finish(Histories *histories, flurry_error *error);
void histories_release(Histories *histories);

#endif
