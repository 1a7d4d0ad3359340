#include "render/export/pictures.h"

#include "base/array.h"
#include "base/error.h"
#include "base/png_file.h"
#include "render/export/captions.h"
#include "render/export/offscreen.h"
#include "render/interop.h"

#include <stdlib.h>

struct OffscreenView {
    Offscreen *offscreen;
    WorldLayout layout; /* as it was for the first picture, so that the camera holds still */
    Renderer *renderer;
    View view; /* of the last picture */
    size_t viewpoint;
    Image image;
};

flurry_status offscreen_view_open(flurry_sim_options *options, OffscreenView **offscreen_view,
                                  flurry_error *error) {
    *offscreen_view = NULL;
    Offscreen *offscreen = NULL;
    TRY(offscreen_create(&offscreen, error));
    *offscreen_view = array_new(1, sizeof **offscreen_view);
    if (!*offscreen_view) {
        offscreen_destroy(offscreen);
        return FAIL_MEMORY(error);
    }
    (*offscreen_view)->offscreen = offscreen;
    interop_lend_context(options);
    return FLURRY_OK;
}

void offscreen_view_close(OffscreenView *offscreen_view) {
    if (!offscreen_view) {
        return;
    }
    image_release(&offscreen_view->image);
    renderer_destroy(offscreen_view->renderer);
    offscreen_destroy(offscreen_view->offscreen);
    free(offscreen_view);
}

flurry_status offscreen_view_shoot(OffscreenView *offscreen_view, flurry_sim *sim, Finish finish,
                                   int width, int height, const Image **image,
                                   flurry_error *error) {
    if (!offscreen_view->renderer) {
        const flurry_mesh *solids = flurry_sim_solids(sim);
        offscreen_view->layout = world_layout_of(sim);
        TRY(renderer_create(&offscreen_view->layout, solids, QUALITY_FINE,
                            &offscreen_view->renderer, error));
    }
    View *view = &offscreen_view->view;
    *view = (View){.width = width,
                   .height = height,
                   .is_mounted = true,
                   .viewpoint = offscreen_view->viewpoint};
    view->camera = camera_framing(&offscreen_view->layout, (double)width / height);
    view_follow(view, sim);
    if (finish == FINISH_STILL && offscreen_view->layout.is_flat &&
        !flurry_sim_viewpoint(sim, view->viewpoint)) {
        camera_trim(&view->camera, &offscreen_view->layout, &view->width, &view->height);
    }

    const flurry_frame *frame;
    TRY(flurry_sim_frame(sim, FLURRY_FRAME_EXACT, &frame, error));
    image_release(&offscreen_view->image);
    *image = &offscreen_view->image;
    TRY(image_render(offscreen_view->renderer, frame, view, &offscreen_view->image, error));
    if (finish != FINISH_BARE) {
        captions_draw(&offscreen_view->image, frame, view->camera.stretch);
    }
    return FLURRY_OK;
}

void offscreen_view_choose_camera(OffscreenView *offscreen_view, size_t viewpoint) {
    offscreen_view->viewpoint = viewpoint;
}

double offscreen_view_stretch(const OffscreenView *offscreen_view) {
    return offscreen_view->view.camera.stretch;
}

flurry_status offscreen_view_save(OffscreenView *offscreen_view, flurry_sim *sim, int width,
                                  int height, const char *path, flurry_error *error) {
    const Image *image;
    TRY(offscreen_view_shoot(offscreen_view, sim, FINISH_STILL, width, height, &image, error));
    return png_file_write(path, image->pixels, image->width, image->height, BOTTOM_ROW_FIRST,
                          error);
}
