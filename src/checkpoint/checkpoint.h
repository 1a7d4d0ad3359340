/* A world's checkpoints, and those of a run's folder. include/flurry/checkpoint.h describes them.
 */
#ifndef CHECKPOINT_CHECKPOINT_H
#define CHECKPOINT_CHECKPOINT_H

#include "base/archive/archive.h"
#include "sim/sim.h"

#define CHECKPOINT_NAME "checkpoint.flurry"
#define PREVIOUS_CHECKPOINT_NAME "checkpoint.previous.flurry"

bool checkpoint_is_in(const char *folder);

/* Adds the world to an archive that is being written. */
flurry_status checkpoint_add(Sim *sim, Archive *archive, flurry_error *error);

/* The same from one that is being read, into a world that sim_build has made. */
flurry_status checkpoint_take(Sim *sim, Archive *archive, flurry_error *error);

flurry_status checkpoint_save(Sim *sim, const char *path, flurry_error *error);
flurry_status checkpoint_resume(const Scene *scene, const char *path, const SimOptions *options,
                                Sim **sim, flurry_error *error);

/* The JSON of the scene that a checkpoint was given. */
flurry_status checkpoint_read_scene(const char *path, Text *text, flurry_error *error);

/* The scene of the run in a folder, or else that in a file. */
flurry_status checkpoint_load_scene(const flurry_registry *registry, const char *path,
                                    Overrides overrides, Scene **scene, flurry_error *error);

/* keep.c: everything, in either direction. */
void sim_serialise(Sim *sim, Archive *archive);

/* serialise_site.c: the grid, the entities, the walls and what the snow leaves open. */
void sim_serialise_grid(const Sim *sim, Archive *archive);
void serialise_shape(GridShape *shape, Archive *archive);
void sim_serialise_site(Sim *sim, Archive *archive);

/* serialise_story.c: what has happened, and what is yet to. */
void sim_serialise_story(Sim *sim, Archive *archive);

/* keep.c: fails the archive as the call that gave that status did. */
void archive_note(Archive *archive, flurry_status status, const flurry_error *cause);

#endif
