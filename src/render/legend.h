/* What the colours of a frame mean. */
#ifndef RENDER_LEGEND_H
#define RENDER_LEGEND_H

#include "flurry/frame.h"
#include "render/colour_map.h"

/* colour_map(map, share) is the colour of low + share (high - low). */
typedef struct Legend {
    const char *title; /* such as "Wind speed" */
    const char *unit;
    double low, high;
    ColourMap map;
} Legend;

enum { MOST_LEGENDS = 3 };

/* Fills in a legend for each scale that the frame uses, and returns how many. */
size_t legends_list(const flurry_frame *frame, Legend legends[MOST_LEGENDS]);

/* For any field but none and dye, which have no scale. */
ColourMap legend_map_of(flurry_field field);

#endif
