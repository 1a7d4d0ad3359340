/* Zones, fences and probes drawn over a plot, with their names. Their x and y are the plot's. */
#ifndef REPORT_CHARTS_ANNOTATIONS_H
#define REPORT_CHARTS_ANNOTATIONS_H

#include "report/charts/plot.h"
#include "results/marks.h"

/* More names than these would hide the plot. */
enum { MOST_ANNOTATIONS = 48 };

typedef struct Annotation {
    const Mark *mark;
    Point anchor;     /* the point of the mark that is named */
    Rectangle symbol; /* what no name may cover: a small mark, or else only the anchor */
    Rectangle box;    /* of the name; empty if there is no room for it */
} Annotation;

typedef struct Annotations {
    Annotation at[MOST_ANNOTATIONS];
    size_t count;
    size_t unnamed; /* marks in sight for whose names there is no room */
} Annotations;

void marks_draw(cairo_t *cairo, const PlotArea *plot, const Marks *marks, Colour zone_colour);

/* Places each name once, inside `bounds`, clear of the others and if possible of all lines. */
Annotations annotations_place(const PlotArea *plot, const Marks *marks, Rectangle bounds);
void annotations_draw(cairo_t *cairo, const Annotations *annotations);

#endif
