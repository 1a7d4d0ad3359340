/* The window: a running world to look at and to push. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "flurry/sim.h"

typedef struct ViewerOptions {
    const char *scene_path;
    const char *const *overrides;
    size_t override_count;
    const char *recording; /* the file for what is done to the last world; or NULL */
    flurry_sim_options sim;
    int width, height; /* 0: a default */
    int interop;       /* a flurry_interop */
} ViewerOptions;

/* Shows a scene until the user closes the window. Fails with FLURRY_NO_RESOURCES where there is no
 * display or no OpenGL 3.3. Call it from the main thread. */
flurry_status viewer_run(const ViewerOptions *options, flurry_error *error);

#endif
