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

static void collect(png_structp writer, png_bytep bytes, size_t count) {
    text_append_bytes(png_get_io_ptr(writer), bytes, count);
}

static void abandon(png_structp writer, png_const_charp message) {
    (void)message;
    png_longjmp(writer, 1);
}

/* False if libpng gave up. */
static bool encode_chart(png_structp writer, png_infop info, const uint32_t *pixels, int width,
                         int height) {
    enum { COMPRESSION_LEVEL = 2 };
    if (setjmp(png_jmpbuf(writer))) {
        return false;
    }
    const uint16_t one = 1;
    const bool is_blue_first = *(const uint8_t *)&one;
    png_set_IHDR(writer, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(writer, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_filter(writer, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(writer, COMPRESSION_LEVEL);
    png_write_info(writer, info);
    png_set_filler(writer, 0, is_blue_first ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (is_blue_first) {
        png_set_bgr(writer);
    }
    for (int row = 0; row < height; row++) {
        png_write_row(writer, (png_const_bytep)&pixels[(size_t)row * width]);
    }
    png_write_end(writer, info);
    return true;
}

flurry_status png_file_write_chart(const char *path, const uint32_t *pixels, int width, int height,
                                   flurry_error *error) {
    Text file = {0};
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, abandon, NULL);
    png_infop info = png_create_info_struct(writer);
    png_set_write_fn(writer, &file, collect, NULL);
    const flurry_status status = info && encode_chart(writer, info, pixels, width, height)
                                     ? file_write(path, &file, error)
                                     : FAIL_MEMORY(error);
    png_destroy_write_struct(&writer, &info);
    text_free(&file);
    return status;
}

flurry_status png_file_read(const char *path, Text *bytes, flurry_error *error) {
    TRY(file_read(path, MOST_DATA_BYTES, bytes, error));
    return png_sig_cmp((png_const_bytep)bytes->data, 0, bytes->length) == 0
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT, "%s: is not a PNG", path);
}
