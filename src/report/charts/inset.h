/* A dark panel of legends, in the top right corner of a rendered picture. */
#ifndef REPORT_CHARTS_INSET_H
#define REPORT_CHARTS_INSET_H

#include "base/colour.h"
#include "base/text.h"

enum { BAR_COLOURS = 61, MOST_BAR_FIGURES = 5 };

/* The colours and the figures are evenly spread, from its left end to its right. */
typedef struct ColourBar {
    const char *title;
    const char *unit;
    Colour colours[BAR_COLOURS];
    Label figures[MOST_BAR_FIGURES];
    int figure_count;
} ColourBar;

/* `pixels` has its bottom row first. `note` is a last line, or NULL. Without memory, the picture is
 * left as it is. */
void inset_draw(Colour *pixels, int width, int height, const ColourBar *bars, size_t count,
                const char *note);

#endif
