#include "render/image.h"

#include "base/array.h"
#include "base/file.h"

#include <png.h>
#include <stdlib.h>

enum { CHANNELS = 3 };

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
    image->pixels = array_new((size_t)image->width * image->height, CHANNELS);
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

flurry_status image_write_png(const Image *image, const char *path, flurry_error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGB};
    /* NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result): libpng's macro. */
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Text file = {.data = array_new(size + 1, 1), .capacity = size + 1};
    if (!file.data) {
        return FAIL_MEMORY(error);
    }
    const int bottom_up = -CHANNELS * image->width;
    flurry_status status;
    if (png_image_write_to_memory(&png, file.data, &size, false, image->pixels, bottom_up, NULL)) {
        file.length = size;
        status = file_write(path, &file, error);
    } else {
        status = FAIL(error, FLURRY_WRITE_FAILED, "%s: %s", path, png.message);
    }
    text_free(&file);
    return status;
}
