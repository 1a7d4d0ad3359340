/* Saving a world, and going on from there. docs/checkpoints.md says more. */
#ifndef FLURRY_CHECKPOINT_H
#define FLURRY_CHECKPOINT_H

#include "flurry/sim.h"

/* Writes all that the next steps depend on to one file, whole or not at all. It waits for the
 * device and changes nothing. A world that has blown up is refused. */
flurry_status flurry_sim_save_checkpoint(flurry_sim *sim, const char *path, flurry_error *error);

/* As flurry_sim_create, but the world is as a checkpoint has it, but for its subscriptions. `path`
 * is that file, or the folder of a run. There, a checkpoint that is damaged brings a warning, and
 * the one before it is used.
 *
 * The scene may have another duration, output, features and live parameters than it had then; any
 * other difference is refused, and so is an end that has passed. Given a run's folder,
 * flurry_scene_load reads the scene that it had.
 */
flurry_status flurry_sim_resume(const flurry_scene *scene, const char *path,
                                const flurry_sim_options *options, flurry_sim **sim,
                                flurry_error *error);

/* Whether that is a folder with a checkpoint in it, sound or not. */
bool flurry_has_checkpoint(const char *folder);

#endif
