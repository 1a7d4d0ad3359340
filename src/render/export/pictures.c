#include "render/export/pictures.h"

#include "base/array.h"
#include "base/error.h"
#include "base/png_file.h"
#include "render/export/captions.h"
#include "render/export/offscreen.h"
#include "render/interop.h"

#include <stdlib.h>

struct Studio {
    Offscreen *offscreen;
    Stage stage; /* as it was for the first picture, so that the camera holds still */
    Renderer *renderer;
    View view; /* of the last picture */
    size_t viewpoint;
    Image image;
};

flurry_status studio_open(flurry_sim_options *options, Studio **studio, flurry_error *error) {
    *studio = NULL;
    Offscreen *offscreen = NULL;
    TRY(offscreen_create(&offscreen, error));
    *studio = array_new(1, sizeof **studio);
    if (!*studio) {
        offscreen_destroy(offscreen);
        return FAIL_MEMORY(error);
    }
    (*studio)->offscreen = offscreen;
    interop_lend_context(options);
    return FLURRY_OK;
}

void studio_close(Studio *studio) {
    if (!studio) {
        return;
    }
    image_release(&studio->image);
    renderer_destroy(studio->renderer);
    offscreen_destroy(studio->offscreen);
    free(studio);
}

flurry_status studio_shoot(Studio *studio, flurry_sim *sim, Finish finish, int width, int height,
                           const Image **image, flurry_error *error) {
    if (!studio->renderer) {
        const flurry_mesh *solids = flurry_sim_solids(sim);
        studio->stage = stage_measure(flurry_sim_get_info(sim), solids);
        TRY(renderer_create(&studio->stage, solids, QUALITY_FINE, &studio->renderer, error));
    }
    View *view = &studio->view;
    *view = (View){
        .width = width, .height = height, .is_mounted = true, .viewpoint = studio->viewpoint};
    view->camera = camera_framing(&studio->stage, (double)width / height);
    view_follow(view, sim);
    if (finish == FINISH_STILL && studio->stage.is_flat &&
        !flurry_sim_viewpoint(sim, view->viewpoint)) {
        camera_trim(&view->camera, &studio->stage, &view->width, &view->height);
    }

    const flurry_frame *frame;
    TRY(flurry_sim_frame(sim, FLURRY_FRAME_EXACT, &frame, error));
    image_release(&studio->image);
    *image = &studio->image;
    TRY(image_render(studio->renderer, frame, view, &studio->image, error));
    if (finish != FINISH_BARE) {
        captions_draw(&studio->image, frame, view->camera.stretch);
    }
    return FLURRY_OK;
}

void studio_choose_camera(Studio *studio, size_t viewpoint) {
    studio->viewpoint = viewpoint;
}

double studio_stretch(const Studio *studio) {
    return studio->view.camera.stretch;
}

flurry_status studio_save(Studio *studio, flurry_sim *sim, int width, int height, const char *path,
                          flurry_error *error) {
    const Image *image;
    TRY(studio_shoot(studio, sim, FINISH_STILL, width, height, &image, error));
    return png_file_write(path, image->pixels, image->width, image->height, BOTTOM_ROW_FIRST,
                          error);
}
