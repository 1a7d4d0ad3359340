/* Places on a chart, and scales with round figures on them. */
#ifndef REPORT_CHARTS_AXIS_H
#define REPORT_CHARTS_AXIS_H

#include "base/text.h"

typedef struct Point {
    double x, y;
} Point;

typedef struct Rectangle {
    double left, top, right, bottom;
} Rectangle;

typedef struct Axis {
    double low, high;
    double step; /* between ticks, which stand at its multiples */
} Axis;

/* A unit of length that suits a size. */
typedef struct Unit {
    const char *name;
    double per_metre;
} Unit;

/* 1, 2 or 5 times a power of ten, at least `least`. */
double round_step(double least);

/* From `low` to `high`, with at most so many steps. A range of nothing is widened. */
Axis axis_between(double low, double high, double most_steps);

/* The same, carried on to the next tick at each end. */
Axis axis_around(double low, double high, double most_steps);

int axis_tick_count(const Axis *axis);
double axis_tick(const Axis *axis, int index);

/* 0 at the low end and 1 at the high. */
double axis_share(const Axis *axis, double value);

/* As short as it can be, and with no trace of rounding. */
Label label_tick(double value);

Unit unit_for(double metres);

#endif
