/* A wind rose: how long the wind blew from each point of the compass, and how hard. */
#ifndef REPORT_CHARTS_ROSE_H
#define REPORT_CHARTS_ROSE_H

#include "base/maths.h"
#include "base/text.h"

enum { ROSE_SPEEDS = 5 };

/* Start from {0}. */
typedef struct Rose {
    double seconds[COMPASS_POINTS][ROSE_SPEEDS];
    double calm_seconds;
    double all_seconds;
} Rose;

void rose_add(Rose *rose, double speed, double from, double seconds);

/* As a figure of a page, with its legend. */
void rose_append(Text *page, const Rose *rose);

/* The nearest of the 16 points, such as "west-north-west". */
Label label_compass(double bearing);

#endif
