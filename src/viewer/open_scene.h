/* A scene that is open in the window: its simulation and what draws it. */
#ifndef VIEWER_OPEN_SCENE_H
#define VIEWER_OPEN_SCENE_H

#include "render/renderer.h"
#include "viewer/options.h"

/* The part of a world that a reset replaces. */
typedef struct Run {
    flurry_sim *sim;
    Renderer *renderer;
    WorldLayout layout;
    const flurry_frame *frame; /* the newest */
    bool has_failed;           /* it takes no more steps, and its last frame stays */
} Run;

typedef struct OpenScene {
    char *path;
    flurry_scene *scene;
    Run run;
} OpenScene;

/* Reads the scene, with the options' overrides if it is the one that they name. It needs no window.
 * The world is to be released even on failure. */
flurry_status open_scene_read(OpenScene *open_scene, const char *path, const ViewerOptions *options,
                              flurry_error *error);

/* Starts the scene from its beginning, or a run's folder from its checkpoint, in the current OpenGL
 * context. A world that was running keeps the parameters, features, brushes and slice that the user
 * chose, and on failure is left as it was. `shown` is the world in the window, which may be this
 * one, and lends its kernels. */
flurry_status open_scene_start(OpenScene *open_scene, const OpenScene *shown,
                               const ViewerOptions *options, flurry_error *error);

void open_scene_release(OpenScene *open_scene);

bool scenes_share_domain(const OpenScene *a, const OpenScene *b);

#endif
