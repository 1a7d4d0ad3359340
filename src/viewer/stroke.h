/* Dividing a frame's stroke into dabs of a brush. */
#ifndef VIEWER_STROKE_H
#define VIEWER_STROKE_H

#include "viewer/input.h"

enum { MOST_DABS = 24 };

typedef struct Dab {
    ScreenPoint at;
    ScreenPoint movement; /* the part of the stroke that it stands for */
    double seconds;       /* and the part of the frame */
} Dab;

/* Once the stroke is full its last point moves, so it always ends at the cursor. */
void stroke_extend(Stroke *stroke, ScreenPoint point);

/* Spreads dabs evenly along a stroke, at most `spacing` apart as far as MOST_DABS allows, and
 * returns their number. Their movements add up to the stroke's and their times to `seconds`, so
 * what a brush does is the same however the frames cut the stroke. */
int stroke_divide(const Stroke *stroke, double spacing, double seconds, Dab dabs[MOST_DABS]);

#endif
