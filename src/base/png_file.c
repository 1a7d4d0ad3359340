#include "base/png_file.h"

#include "base/file.h"
#include "base/limits.h"

#include <png.h>
#include <stdlib.h>

/* `pixels` has sRGB red, green and blue bytes, with no padding. The caller frees the result. */
static Text png_encode(const uint8_t *pixels, int width, int height, RowOrder order) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)width,
                     .height = (png_uint_32)height,
                     .format = PNG_FORMAT_RGB};
    // NOLINTNEXTLINE(bugprone-implicit-widening-of-multiplication-result): in libpng's macro
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    const int stride = (order == TOP_ROW_FIRST ? 3 : -3) * width;
    Text file = {.data = calloc(size + 1, 1), .capacity = size + 1};
    file.failed =
        !file.data || !png_image_write_to_memory(&png, file.data, &size, 0, pixels, stride, NULL);
    file.length = file.failed ? 0 : size;
    return file;
}

flurry_status png_file_write(const char *path, const uint8_t *pixels, int width, int height,
                             RowOrder order, flurry_error *error) {
    Text file = png_encode(pixels, width, height, order);
    const flurry_status status = file_write(path, &file, error);
    text_free(&file);
    return status;
}

flurry_status png_file_read(const char *path, Text *bytes, flurry_error *error) {
    TRY(file_read(path, MOST_DATA_BYTES, bytes, error));
    return png_sig_cmp((png_const_bytep)bytes->data, 0, bytes->length) == 0
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT, "%s: is not a PNG", path);
}
