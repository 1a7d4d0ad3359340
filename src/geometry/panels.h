/* Porous sheets. */
#ifndef GEOMETRY_PANELS_H
#define GEOMETRY_PANELS_H

#include "base/maths.h"

#include <stddef.h>

/* A parallelogram: the corner plus any shares of the two edges. In metres from the domain's lowest
 * corner. */
typedef struct Panel {
    Vec3 corner;
    Vec3 along;
    Vec3 up;
    double porosity;
} Panel;

typedef struct Panels {
    Panel *at;
    size_t count;
    size_t capacity;
} Panels;

#endif
