/* Rasters in text: ESRI ASCII grids and lists of x, y and z. GDAL reads any word in them that is
 * not a number as a height of 0, and does not count a grid's heights. */
#ifndef IO_TEXT_RASTER_H
#define IO_TEXT_RASTER_H

#include "base/text.h"

/* If the file is such a raster, appends it to `mended` as GDAL will read it rightly: NA and the
 * like become heights that are not finite. Any other word is refused. */
flurry_status text_raster_mend(const char *path, Text *mended, flurry_error *error);

#endif
