/* What maps, graphs and roses have round them: axes, legends and arrows. */
#ifndef REPORT_CHARTS_PLOT_H
#define REPORT_CHARTS_PLOT_H

#include "report/charts/paint.h"

/* How far the row of titles is above a plot. */
enum { TITLE_RISE = 16 };

typedef struct PlotArea {
    Axis x, y;
    Rectangle box;
} PlotArea;

Point plot_place(const PlotArea *plot, Point value);

/* Ticks, figures and, unless it is NULL, a title. */
void plot_draw_x_axis(cairo_t *cairo, const PlotArea *plot, const char *title);

/* Lines of that length go right from the axis at its ticks; a compass has letters for figures. */
void plot_draw_y_axis(cairo_t *cairo, const PlotArea *plot, double length, bool is_compass);

typedef struct Swatch {
    const char *name;
    Colour colour;
} Swatch;

/* In rows, from the top of the box down. Returns their height; with no `cairo`, it only measures.
 */
double legend_draw(cairo_t *cairo, const Swatch *swatches, size_t count, Rectangle box,
                   Alignment alignment);

/* It points so many degrees clockwise from up. */
void arrow_draw(cairo_t *cairo, Point centre, double bearing, double length);

#endif
