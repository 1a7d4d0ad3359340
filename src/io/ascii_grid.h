/* ESRI ASCII grids with words among their numbers, each of which GDAL would read as a height of 0.
 */
#ifndef IO_ASCII_GRID_H
#define IO_ASCII_GRID_H

#include "base/text.h"

/* If the file is such a grid, and marks gaps with NA or the like, appends all of it to `mended`
 * with "nan" for them. Any other word is refused. */
flurry_status ascii_grid_mend(const char *path, Text *mended, flurry_error *error);

#endif
