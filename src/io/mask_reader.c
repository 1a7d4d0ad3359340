#include "io/mask_reader.h"

#include "base/array.h"
#include "base/file.h"
#include "base/limits.h"
#include "geometry/shapes.h"

#include <png.h>
#include <stdlib.h>

enum { MID_GREY = 128, WHITE = 255 };

typedef struct Picture {
    uint8_t *greys; /* the top row first */
    size_t width;
    size_t height;
} Picture;

static size_t dark_run(const uint8_t *pixels, size_t most) {
    size_t length = 0;
    while (length < most && pixels[length] < MID_GREY) {
        length++;
    }
    return length;
}

/* Takes the dark run at (x, y) out of the picture, with as many rows below as have it too. */
static void take_box(const Picture *picture, size_t x, size_t y, const Transform *transform,
                     Mesh *mesh) {
    uint8_t *row = picture->greys + y * picture->width + x;
    const size_t width = dark_run(row, picture->width - x);
    size_t end = y;
    for (; end < picture->height && dark_run(row, width) == width; end++, row += picture->width) {
        for (size_t index = 0; index < width; index++) {
            row[index] = WHITE;
        }
    }
    const Vec3 pixel = vec3(1.0 / (double)picture->width, 1, 1.0 / (double)picture->height);
    const Vec3 base = vec3(((double)x + (double)width / 2) * pixel.x, 0, 1 - (double)end * pixel.z);
    const Transform pose = transform_from_pose(base, vec3(0, 0, 0), pixel);
    const Transform both = transform_compose(transform, &pose);
    shape_add_box(mesh, &both, vec3((double)width, 1, (double)(end - y)));
}

static flurry_status add_boxes(const char *path, const Picture *picture, const Transform *transform,
                               Mesh *mesh, flurry_error *error) {
    size_t count = 0;
    for (size_t y = 0; y < picture->height; y++) {
        for (size_t x = 0; x < picture->width; x++) {
            if (picture->greys[y * picture->width + x] < MID_GREY && ++count <= MOST_MASK_BOXES) {
                take_box(picture, x, y, transform, mesh);
            }
        }
    }
    if (count == 0 || count > MOST_MASK_BOXES) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: %s; a mask is dark shapes on a light or clear ground", path,
                    count ? "the picture is too speckled" : "nothing in the picture is dark");
    }
    return FLURRY_OK;
}

flurry_status mask_read(const char *path, const Transform *transform, Mesh *mesh,
                        flurry_error *error) {
    TRY(file_check_readable(path, error));
    png_image png = {.version = PNG_IMAGE_VERSION};
    const bool opened = png_image_begin_read_from_file(&png, path);
    if (opened && (png.width > LONGEST_MASK_SIDE || png.height > LONGEST_MASK_SIDE)) {
        png_image_free(&png);
        return FAIL(error, FLURRY_BAD_INPUT, "%s: %u x %u pixels; a mask may be at most %d a side",
                    path, png.width, png.height, LONGEST_MASK_SIDE);
    }
    png.format = PNG_FORMAT_GRAY;
    const Picture picture = {array_new(opened ? (size_t)png.width * png.height : 0, 1), png.width,
                             png.height};
    const png_color white = {WHITE, WHITE, WHITE};
    flurry_status status = picture.greys ? FLURRY_OK : FAIL_MEMORY(error);
    if (!status && !(opened && png_image_finish_read(&png, &white, picture.greys, 0, NULL))) {
        status =
            FAIL(error, FLURRY_BAD_INPUT, "%s: cannot be read as a PNG: %s", path, png.message);
    }
    status = status ? status : add_boxes(path, &picture, transform, mesh, error);
    png_image_free(&png);
    free(picture.greys);
    return status;
}
