/* Curves against two axes, as a figure of a page. */
#ifndef CHARTS_GRAPH_H
#define CHARTS_GRAPH_H

#include "charts/axis.h"
#include "charts/canvas.h"

typedef enum CurveStyle {
    CURVE_LINE,
    CURVE_MARKED, /* a line with a dot at each point */
    CURVE_AREA,   /* filled to zero, or to the bottom if that is not in sight */
    CURVE_SOLID   /* filled to the bottom, hiding what came before */
} CurveStyle;

/* The colours are in page.css. Those up to INK_GROUND tell a graph's curves apart. */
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

/* A stretch of x or, if it has no length, a post between two values of y. */
typedef struct Landmark {
    const char *name;
    Point from, to;
} Landmark;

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
    Landmark *landmarks;
    size_t landmark_count, landmark_capacity;
    bool failed;
} Graph;

/* Room for the points of another curve, which the graph owns; NULL if there is no more. */
Point *graph_add_curve(Graph *graph, const char *name, CurveStyle style, Ink ink, size_t count);
void graph_add_landmark(Graph *graph, Landmark landmark);

/* Appends the graph under its legend, and frees what it holds. */
void graph_finish(Graph *graph, Text *page);

#endif
