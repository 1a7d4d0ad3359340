/* Pictures of a world, made without a display. */
#ifndef RENDER_PICTURE_H
#define RENDER_PICTURE_H

#include "flurry/sim.h"

/* Writes the present state as a PNG, seen as the window first sees it. Fails with
 * FLURRY_NO_RESOURCES where EGL or an OpenGL 3.3 driver is missing. */
flurry_status picture_save(flurry_sim *sim, int width, int height, const char *path,
                           flurry_error *error);

#endif
