/* Finding a run's checkpoints, and the scene in one. */
#ifndef CHECKPOINT_CHECKPOINT_H
#define CHECKPOINT_CHECKPOINT_H

#include "base/archive/archive.h"
#include "base/notifier.h"
#include "scene/scene.h"

#define CHECKPOINT_NAME "checkpoint.flurry"
#define PREVIOUS_CHECKPOINT_NAME "checkpoint.previous.flurry"

bool checkpoint_is_in(const char *folder);

/* A file, or the newest in a folder that is sound. */
flurry_status checkpoint_open(const char *path, const Notifier *notifier, Archive **archive,
                              flurry_error *error);

/* The JSON of the scene that it was given. */
flurry_status checkpoint_read_scene(const char *path, Text *text, flurry_error *error);

/* The scene of the run in a folder, or else that in a file. */
flurry_status checkpoint_load_scene(const flurry_registry *registry, const char *path,
                                    Overrides overrides, Scene **scene, flurry_error *error);

#endif
