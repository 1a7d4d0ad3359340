#include "render/export/image.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>

static flurry_status check_size(int width, int height, flurry_error *error) {
    GLint most;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &most);
    if (min_int(width, height) < 1 || max_int(width, height) > most) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "cannot draw a picture of %d x %d pixels: each side must be from 1 to %d",
                    width, height, most);
    }
    return FLURRY_OK;
}

flurry_status image_render(Renderer *renderer, const flurry_frame *frame, const View *view,
                           Image *image, flurry_error *error) {
    *image = (Image){.width = view->width, .height = view->height};
    TRY(check_size(image->width, image->height, error));
    image->pixels = array_new((size_t)image->width * image->height, IMAGE_CHANNELS);
    if (!image->pixels) {
        return FAIL_MEMORY(error);
    }
    Target target = target_for_picture(image->width, image->height, 1);
    const flurry_status status = renderer_draw(renderer, frame, view, target.framebuffer, error);
    if (status == FLURRY_OK) {
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
        glReadPixels(0, 0, image->width, image->height, GL_RGB, GL_UNSIGNED_BYTE, image->pixels);
    }
    target_release(&target);
    return status;
}

void image_release(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}
