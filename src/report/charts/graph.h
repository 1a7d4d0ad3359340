/* Curves against two axes, as a figure of a page. */
#ifndef REPORT_CHARTS_GRAPH_H
#define REPORT_CHARTS_GRAPH_H

#include "report/charts/axis.h"
#include "results/marks.h"

typedef enum CurveStyle {
    CURVE_LINE,
    CURVE_MARKED, /* a line with a dot at each point */
    CURVE_AREA,   /* filled to zero, or to the bottom if that is not in sight */
    CURVE_SOLID   /* filled to the bottom, hiding what came before */
} CurveStyle;

/* Those up to INK_GROUND tell a graph's curves apart. */
typedef enum Ink {
    INK_BLUE,
    INK_ORANGE,
    INK_GREEN,
    INK_PURPLE,
    INK_GOLD,
    INK_GREY,
    INK_GROUND,
    INK_SNOW
} Ink;

enum { MOST_CURVES = INK_GROUND };

typedef struct Curve {
    const char *name; /* NULL keeps it out of the legend */
    CurveStyle style;
    Ink ink;
    Point *points; /* x never falls; a y of NaN is a gap */
    size_t count;
} Curve;

/* Start from the titles and the size. */
typedef struct Graph {
    const char *x_title; /* with its unit; NULL above another graph with the same x */
    const char *y_title;
    double width, height;
    double least_top; /* a value of y that is to be in sight */
    bool floats;      /* y need not reach zero */
    bool is_compass;  /* y is a bearing, whose line breaks off at north */
    bool is_in_hours; /* x is */
    double x_step;    /* between ticks; 0 for a round figure */
    Curve curves[MOST_CURVES];
    size_t curve_count;
    Marks marks;
    size_t mark_capacity;
    bool failed;
} Graph;

/* Sets the title and the kind of an x axis of storm time, and returns the seconds in its unit. */
double graph_set_time_axis(Graph *graph, double storm_seconds);

/* Room for the points of another curve, which the graph owns; NULL if there is no more. */
Point *graph_add_curve(Graph *graph, const char *name, CurveStyle style, Ink ink, size_t count);

/* The same for the x and y of a mark's points. A zone is the stretch of x between two. */
Vec3 *graph_add_mark(Graph *graph, MarkKind kind, const char *name, size_t count);

/* Appends the graph under its legend, and frees what it holds. */
void graph_finish(Graph *graph, Text *page);

/* The same as a part of a larger drawing, whose origin then moves down past it. */
struct Drawing;
void graph_draw(Graph *graph, struct Drawing *drawing);

#endif
