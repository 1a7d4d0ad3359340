#include "base/png_file.h"

#include "base/file.h"

#include <png.h>
#include <stdlib.h>

flurry_status png_file_write(const char *path, const uint8_t *pixels, int width, int height,
                             RowOrder order, flurry_error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)width,
                     .height = (png_uint_32)height,
                     .format = PNG_FORMAT_RGB};
    // NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result): in libpng's macro
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Text file = {.data = malloc(size)};
    if (!file.data) {
        return FAIL_MEMORY(error);
    }
    const int stride = (order == TOP_ROW_FIRST ? 3 : -3) * width;
    const bool encoded = png_image_write_to_memory(&png, file.data, &size, 0, pixels, stride, NULL);
    file.length = size;
    const flurry_status status =
        encoded ? file_write(path, &file, error)
                : FAIL(error, FLURRY_WRITE_FAILED, "%s: %s", path, png.message);
    text_free(&file);
    return status;
}
