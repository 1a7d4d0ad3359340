/* Pictures of a world, made without a display. */
#ifndef RENDER_EXPORT_PICTURES_H
#define RENDER_EXPORT_PICTURES_H

#include "render/export/image.h"

typedef struct Studio Studio;

/* Makes an OpenGL context, and lends it to the one simulation that is then made with `options`.
 * Fails with FLURRY_NO_RESOURCES where EGL or an OpenGL 3.3 driver is missing. */
flurry_status studio_open(flurry_sim_options *options, Studio **studio, flurry_error *error);

/* Takes NULL. Destroy the simulation first. */
void studio_close(Studio *studio);

/* Which of the scene's cameras the pictures from now on are taken with; at first, its first. */
void studio_choose_camera(Studio *studio, size_t viewpoint);

typedef enum Finish {
    FINISH_BARE,
    FINISH_CAPTIONED, /* with its legends */
    FINISH_STILL      /* and a 2D world without margins, so the picture may be smaller than asked */
} Finish;

/* Draws the present state, seen as the window first sees it. The image lasts until the next call.
 */
flurry_status studio_shoot(Studio *studio, flurry_sim *sim, Finish finish, int width, int height,
                           const Image **image, flurry_error *error);

/* A still, written as a PNG. */
flurry_status studio_save(Studio *studio, flurry_sim *sim, int width, int height, const char *path,
                          flurry_error *error);

/* How many times too tall the last picture drew the world; 0 if there has been none. */
double studio_stretch(const Studio *studio);

#endif
