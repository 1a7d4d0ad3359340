/* Marching cubes: the closed surface round the marked nodes of a lattice. */
#ifndef GEOMETRY_MARCHING_CUBES_H
#define GEOMETRY_MARCHING_CUBES_H

#include "geometry/mesh.h"

/* The vertex on the edge that leads from an inside node to an outside one. */
typedef Vec3 PlaceVertex(const void *context, const int node[AXIS_COUNT], int axis, int direction);

/* `inside` has 1 or 0 for each node, x fastest. With 0 all over its six faces, the mesh comes out
 * closed, wound outwards, and with two triangles at every edge. */
void marching_cubes(const uint8_t *inside, const int size[AXIS_COUNT], PlaceVertex *place,
                    const void *context, Mesh *mesh);

#endif
