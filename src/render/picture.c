#include "render/picture.h"

#include "base/error.h"
#include "base/png_file.h"
#include "render/image.h"
#include "render/offscreen.h"

/* What a picture holds on to while it is being made. */
typedef struct Studio {
    Offscreen *offscreen;
    Renderer *renderer;
    Image image;
} Studio;

static flurry_status render(Studio *studio, flurry_sim *sim, int width, int height,
                            flurry_error *error) {
    const flurry_mesh *solids = flurry_sim_solids(sim);
    const Stage stage = stage_measure(flurry_sim_get_info(sim), solids);
    View view = {.width = width, .height = height};
    view.camera = camera_framing(&stage, (double)width / height);
    view_follow(&view, sim);

    const flurry_frame *frame;
    TRY(offscreen_create(&studio->offscreen, error));
    TRY(renderer_create(&stage, solids, QUALITY_FINE, &studio->renderer, error));
    TRY(flurry_sim_frame(sim, FLURRY_FRAME_EXACT, &frame, error));
    return image_render(studio->renderer, frame, &view, &studio->image, error);
}

flurry_status picture_save(flurry_sim *sim, int width, int height, const char *path,
                           flurry_error *error) {
    Studio studio = {0};
    flurry_status status = render(&studio, sim, width, height, error);
    if (status == FLURRY_OK) {
        status = png_file_write(path, studio.image.pixels, width, height, BOTTOM_ROW_FIRST, error);
    }
    image_release(&studio.image);
    renderer_destroy(studio.renderer);
    offscreen_destroy(studio.offscreen);
    return status;
}
