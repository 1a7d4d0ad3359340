/* Rasters of a world's nested grids: north-up, over the first level, at the finest cell. Each pixel
 * is taken from the finest level there, and has no value beyond a first level that is turned. */
#ifndef RESULTS_MOSAIC_H
#define RESULTS_MOSAIC_H

#include "io/geotiff.h"
#include "monitors/coverage.h"

/* Of the rasters. */
Footprint mosaic_footprint(const Coverage *coverage);

/* The part of that round the finest level. */
Footprint mosaic_close_up(const Coverage *coverage);

/* The same ground, with pixels so small that a picture shows the walls on a turned level straight.
 */
Footprint mosaic_refine(const Coverage *coverage, Footprint footprint);

/* How a pixel is found from the columns round it. One without a value is never blended in. */
typedef enum Resampling {
    RESAMPLE_WIND,    /* bilinear */
    RESAMPLE_SURFACE, /* along the highest surface only, which keeps its slope up to its edge */
    RESAMPLE_SNOW     /* the same but level at an edge, which keeps the mass. Where a column is as
                         small as a pixel, the nearest keeps the peaks too. */
} Resampling;

/* `columns` has a value or NaN for each column of each level. */
void mosaic_fill(const Coverage *coverage, const Footprint *footprint, const float *columns,
                 Resampling resampling, float *pixels);

#endif
