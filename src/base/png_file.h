/* Pictures as files. Here, not in io, because the renderer writes them too. */
#ifndef BASE_PNG_FILE_H
#define BASE_PNG_FILE_H

#include "base/text.h"

#include <stdint.h>

typedef enum RowOrder { TOP_ROW_FIRST, BOTTOM_ROW_FIRST } RowOrder;

/* Written whole or not at all. */
flurry_status png_file_write(const char *path, const uint8_t *pixels, int width, int height,
                             RowOrder order, flurry_error *error);

/* The same for words of 0xRRGGBB, with the top row first. It is compressed in a way that is quick,
 * and suits smooth colours. */
flurry_status png_file_write_chart(const char *path, const uint32_t *pixels, int width, int height,
                                   flurry_error *error);

/* Reads the file as it is, into an empty text, without decoding it. */
flurry_status png_file_read(const char *path, Text *bytes, flurry_error *error);

#endif
