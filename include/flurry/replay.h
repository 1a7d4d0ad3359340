/* Recording what is done to a world, and doing it again. docs/events.md gives the format. */
#ifndef FLURRY_REPLAY_H
#define FLURRY_REPLAY_H

#include "flurry/sim.h"

/* Keeps, in memory, every call that changes the world from now on. It must come before the first
 * of those, and before the first step. */
flurry_status flurry_sim_record(flurry_sim *sim, flurry_error *error);

/* Writes what has been kept so far, whole or not at all. It waits for the device. */
flurry_status flurry_sim_save_recording(flurry_sim *sim, const char *path, flurry_error *error);

/* Reads a recording, whose calls are then made again as the world takes its `steps`. It must come
 * before the first step. A last state other than the one recorded brings a warning. */
flurry_status flurry_sim_replay(flurry_sim *sim, const char *path, uint64_t *steps,
                                flurry_error *error);

/* Whether the world has been given a recording, perhaps before a checkpoint; if so, its `steps`. */
bool flurry_sim_replays(const flurry_sim *sim, uint64_t *steps);

#endif
