/* What the colours of a frame mean. */
#ifndef RENDER_LEGEND_H
#define RENDER_LEGEND_H

#include "base/text.h"
#include "flurry/frame.h"
#include "render/colour_map.h"

/* How values are spread along a scale. */
typedef enum Spacing {
    SPACING_EVEN,
    SPACING_RATIO, /* by their logarithm */
    SPACING_ROOT   /* by their square root, either side of zero in the middle */
} Spacing;

typedef struct Legend {
    const char *title; /* such as "Wind speed" */
    const char *unit;
    double low, high;
    ColourMap map;
    Spacing spacing;
} Legend;

enum { MOST_LEGENDS = 3 };

/* Fills in a legend for each scale that the frame uses, and returns how many. */
size_t legends_list(const flurry_frame *frame, Legend legends[MOST_LEGENDS]);

/* The value whose colour is colour_map(legend->map, share). */
double legend_value(const Legend *legend, double share);

/* The same in writing, and the number of equal gaps between those that a legend shows. */
Label legend_figure(const Legend *legend, double share);
int legend_gaps(const Legend *legend);

/* For a frame that has a field on the bed. */
Legend legend_of_bed(const flurry_frame *frame);

/* For any field but none and dye, which have no scale. */
ColourMap legend_map_of(const flurry_sheet *sheet);

#endif
