/* Flat polygons with holes, as triangles. */
#ifndef GEOMETRY_POLYGONS_H
#define GEOMETRY_POLYGONS_H

#include "geometry/mesh.h"

/* Rings that lie one after another in `points`; ring i ends before `ends[i]`. A ring may repeat its
 * first point. */
typedef struct Polygon {
    const Vec3 *points;
    const size_t *ends;
    size_t ring_count;
    size_t first; /* where the first ring starts */
} Polygon;

/* Twice the area of one ring, along its normal by the right hand. */
Vec3 polygon_ring_area(const Polygon *polygon, size_t ring);

/* Adds what lies within an odd number of the rings, facing as the first does. */
void polygon_fill(const Polygon *polygon, Mesh *mesh);

#endif
