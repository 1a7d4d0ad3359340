/* How much of each floor lies inside a box. */
#ifndef GEOMETRY_VOXELS_ENCLOSURE_H
#define GEOMETRY_VOXELS_ENCLOSURE_H

#include "geometry/voxels/voxels.h"

/* The space between two opposite faces: where low <= normal . point <= high. In cells. */
typedef struct Stratum {
    Vec3 normal;
    double low, high;
} Stratum;

typedef struct Enclosure {
    Stratum strata[AXIS_COUNT]; /* the first has the most nearly level faces */
    Columns columns;            /* no others have any part inside */
} Enclosure;

/* A box that stands on the origin of `placed`, which gives metres from the lowest corner. */
Enclosure enclosure_make(const Voxels *voxels, const Transform *placed, Vec3 size);

/* The share of a floor's plan area, from 0 to 1. A floor on the box's top or bottom is inside. */
double enclosure_share(const Enclosure *enclosure, const Voxels *voxels, const Floor *floor);

#endif
