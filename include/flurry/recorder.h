/* What a run records on its way, as its scene asks: the probes' histories, the snow in zones and
 * on roofs, and the series of volumes. */
#ifndef FLURRY_RECORDER_H
#define FLURRY_RECORDER_H

#include "flurry/sim.h"

typedef struct flurry_recorder flurry_recorder;

/* Starts from the present state, in a folder that is made if need be and that no other recorder
 * is writing to. The simulation must outlive the recorder. Files that are in its way are refused,
 * as by flurry_sim_save. */
flurry_status flurry_recorder_create(flurry_sim *sim, const char *folder,
                                     flurry_recorder **recorder, flurry_error *error);

/* The same for a world that flurry_sim_resume has just made from that folder: the records go on
 * from where its checkpoint has them. */
flurry_status flurry_recorder_resume(flurry_sim *sim, const char *folder,
                                     flurry_recorder **recorder, flurry_error *error);

/* Writes checkpoint.flurry into the folder, for the world and its records, and keeps the one before
 * it. Call it between flurry_recorder_follow and the next step, or before flurry_recorder_finish.
 */
flurry_status flurry_recorder_checkpoint(flurry_recorder *recorder, flurry_error *error);

/* Whether output.checkpoint_every has passed since the last, or a few minutes by the clock. */
bool flurry_recorder_checkpoint_is_due(const flurry_recorder *recorder);

/* Call it after each step. It waits for the device only when a sample is due. */
flurry_status flurry_recorder_follow(flurry_recorder *recorder, flurry_error *error);

/* Completes the files; call it once, before flurry_sim_save. After a simulation has diverged it
 * keeps the records up to the last finite values. */
flurry_status flurry_recorder_finish(flurry_recorder *recorder, flurry_error *error);

/* Takes NULL. Files that have not been completed are removed, unless a checkpoint needs them. */
void flurry_recorder_destroy(flurry_recorder *recorder);

#endif
