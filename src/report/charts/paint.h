/* Lines, fills and text, which every chart is made of. */
#ifndef REPORT_CHARTS_PAINT_H
#define REPORT_CHARTS_PAINT_H

#include "base/colour.h"
#include "report/charts/axis.h"

#include <cairo.h>

static const Colour paper_colour = {255, 255, 255};
static const Colour text_colour = {29, 37, 48};
static const Colour axis_colour = {135, 146, 160};
static const Colour grid_colour = {227, 231, 236};

typedef struct Font {
    double size;
    Colour colour;
    double width;   /* that text may take; 0 for any */
    int more_lines; /* that it may wrap onto, before it ends in an ellipsis */
    bool is_bold;
} Font;

static const Font title_font = {.size = 12, .colour = {29, 37, 48}};
static const Font figure_font = {.size = 12, .colour = {91, 103, 118}};

/* Each is twice the share of the width that lies left of the point. */
typedef enum Alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

void path_line(cairo_t *cairo, Point from, Point to);
void path_box(cairo_t *cairo, Rectangle box);
void path_circle(cairo_t *cairo, Point centre, double radius);

/* These use up the path. */
void paint_stroke(cairo_t *cairo, Colour colour, double width);
void paint_fill(cairo_t *cairo, Colour colour, double opacity);

/* Fills a box with colours that are evenly spread from one point to another. */
void paint_gradient(cairo_t *cairo, Rectangle box, Point from, Point to, const Colour *colours,
                    int count);

/* Any bytes, as plain text. `at` is half way up it. With no font installed, it takes no room. */
void paint_text(cairo_t *cairo, const char *text, Point at, Alignment alignment, Font font);
Point measure_text(const char *text, Font font);

#endif
