/* Pictures of a world, made without a display. */
#ifndef RENDER_EXPORT_PICTURES_H
#define RENDER_EXPORT_PICTURES_H

#include "render/export/image.h"

typedef struct OffscreenView OffscreenView;

/* Makes an OpenGL context, and lends it to the one simulation that is then made with `options`.
 * Fails with FLURRY_NO_RESOURCES where EGL or an OpenGL 3.3 driver is missing. */
flurry_status offscreen_view_open(flurry_sim_options *options, OffscreenView **offscreen_view,
                                  flurry_error *error);

/* Takes NULL. Destroy the simulation first. */
void offscreen_view_close(OffscreenView *offscreen_view);

/* Which of the scene's cameras the pictures from now on are taken with; at first, its first. */
void offscreen_view_choose_camera(OffscreenView *offscreen_view, size_t viewpoint);

typedef enum Finish {
    FINISH_BARE,
    FINISH_CAPTIONED, /* with its legends */
    FINISH_STILL      /* and a 2D world without margins, so the picture may be smaller than asked */
} Finish;

/* Draws the present state, seen as the window first sees it. The image lasts until the next call.
 */
flurry_status offscreen_view_shoot(OffscreenView *offscreen_view, flurry_sim *sim, Finish finish,
                                   int width, int height, const Image **image, flurry_error *error);

/* A still, written as a PNG. */
flurry_status offscreen_view_save(OffscreenView *offscreen_view, flurry_sim *sim, int width,
                                  int height, const char *path, flurry_error *error);

/* How many times too tall the last picture drew the world; 0 if there has been none. */
double offscreen_view_stretch(const OffscreenView *offscreen_view);

#endif
