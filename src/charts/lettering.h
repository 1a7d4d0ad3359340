/* Labels for charts, in a pen-drawn alphabet of our own, so that no font need be installed. */
#ifndef CHARTS_LETTERING_H
#define CHARTS_LETTERING_H

#include "charts/canvas.h"

typedef enum Alignment { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Alignment;

/* `at` is level with the middle of a digit, which is `height` tall. Characters that the alphabet
 * lacks are left as spaces. */
void lettering_write(Canvas *canvas, const char *text, Point at, Alignment alignment, double height,
                     Colour colour);

#endif
