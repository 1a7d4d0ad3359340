/* ESRI ASCII grids. GDAL reads any word in them that is not a number as a height of 0, and does not
 * count their heights. */
#ifndef IO_TEXT_RASTER_H
#define IO_TEXT_RASTER_H

#include "base/text.h"

bool text_raster_is_grid(const char *start);

/* Appends a grid to `mended` as GDAL will read it rightly: NA and the like become heights that are
 * not finite. Any other word is refused. */
flurry_status text_raster_mend(const char *path, const char *text, Text *mended,
                               flurry_error *error);

/* For heights in any text: whether a word is one of those, and the refusal of another. */
bool text_marks_gap(const char *word);
flurry_status text_refuse_word(const char *path, size_t line, const char *word,
                               flurry_error *error);

#endif
