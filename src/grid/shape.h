/* A grid's cells, and where they lie in the world. This needs no device. */
#ifndef GRID_SHAPE_H
#define GRID_SHAPE_H

#include "base/maths.h"

/* The domain is cut into slabs across one level axis that is not periodic. {0} leaves it whole. */
typedef struct Split {
    int axis;
    int cuts;  /* one fewer than the blocks */
    int block; /* this rank's */
} Split;

typedef struct GridShape {
    int dimensions;
    int size[AXIS_COUNT]; /* of the whole domain */
    int periodic[AXIS_COUNT];
    double cell; /* m */
    Vec3 origin; /* world position of the lowest corner */
    double turn; /* degrees from east to its x axis, anticlockwise */
    Split split;
} GridShape;

/* From the grid's frame, in metres from its lowest corner, to the world's; and back. */
Transform grid_to_world(const GridShape *shape);
Transform grid_from_world(const GridShape *shape);

/* A frame in the world, such as an entity's, as one in the grid's. */
Transform grid_place(const GridShape *shape, const Transform *in_world);

/* Such as a wind's, from the grid's frame. */
Vec3 grid_direction_in_world(const GridShape *shape, Vec3 direction);

/* A world position in cells from the lowest corner. */
Vec3 grid_to_cells(const GridShape *shape, Vec3 world);

/* The sides count as inside. In 2D, y is ignored. */
bool grid_contains(const GridShape *shape, Vec3 world);

#endif
