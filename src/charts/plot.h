/* Curves against two axes, as a figure of a page. */
#ifndef CHARTS_PLOT_H
#define CHARTS_PLOT_H

#include "charts/axis.h"
#include "charts/canvas.h"

typedef enum CurveStyle {
    CURVE_LINE,
    CURVE_AREA, /* filled to zero, or to the bottom if that is not in sight */
    CURVE_SOLID /* filled to the bottom, hiding what came before */
} CurveStyle;

/* The colours are in page.css. Those up to INK_GROUND tell a plot's curves apart. */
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
typedef struct Plot {
    const char *x_title; /* with its unit; NULL above another plot with the same x */
    const char *y_title;
    double width, height;
    double least_top; /* a value of y that is to be in sight, if it floats */
    bool floats;      /* y need not reach zero */
    bool is_compass;  /* y is a bearing, whose line breaks off at north */
    bool is_in_hours; /* x is */
    Curve curves[MOST_CURVES];
    size_t curve_count;
    Landmark *landmarks;
    size_t landmark_count, landmark_capacity;
    bool failed;
} Plot;

/* Room for the points of another curve, which the plot owns; NULL if there is no more. */
Point *plot_add_curve(Plot *plot, const char *name, CurveStyle style, Ink ink, size_t count);
void plot_add_landmark(Plot *plot, Landmark landmark);

/* Appends the plot under its legend, and frees what it holds. */
void plot_finish(Plot *plot, Text *page);

#endif
