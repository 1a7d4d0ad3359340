/* Drawing charts into pixels. x runs right and y down, from the top left corner. */
#ifndef CHARTS_CANVAS_H
#define CHARTS_CANVAS_H

#include "base/colour.h"
#include "base/maths.h"

typedef struct Canvas {
    int width;
    int height;
    Colour *pixels;
} Canvas;

typedef struct Point {
    double x, y;
} Point;

typedef struct Pen {
    Colour colour;
    double width;
} Pen;

Colour colour_mix(Colour from, Colour to, double share);

/* White. `pixels` is NULL if memory ran out; the caller frees it. */
Canvas canvas_make(int width, int height);

void canvas_fill(Canvas *canvas, Point top_left, Point bottom_right, Colour colour);

/* Smooth, with round ends. */
void canvas_line(Canvas *canvas, Point from, Point to, Pen pen);

void canvas_frame(Canvas *canvas, Point top_left, Point bottom_right, Pen pen);

#endif
