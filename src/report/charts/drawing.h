/* Where a chart goes: into a page as SVG, or into a PNG. x runs right and y down, from the top left
 * corner. Cairo's failures latch, and are reported when a drawing ends. */
#ifndef REPORT_CHARTS_DRAWING_H
#define REPORT_CHARTS_DRAWING_H

#include "base/text.h"
#include "results/marks.h"

#include <cairo.h>

/* Pixels to a unit of a drawing. */
#define PNG_SCALE (4.0 / 3)

/* It must not move until it has ended. */
typedef struct Drawing {
    cairo_t *cairo;
    double width, height;
    Text svg;
    Text description;
    bool failed; /* set by a painter that ran out of memory */
} Drawing;

cairo_t *drawing_begin_png(Drawing *drawing, double width, double height);
flurry_status drawing_end_png(Drawing *drawing, const char *path, flurry_error *error);

cairo_t *drawing_begin_svg(Drawing *drawing, double width, double height);
void drawing_end_svg(Drawing *drawing, Text *page);

/* Adds to an SVG's text alternative, as its letters are only outlines. NULL adds nothing. */
void drawing_describe(Drawing *drawing, const char *words);
void drawing_describe_marks(Drawing *drawing, const Marks *marks);

#endif
