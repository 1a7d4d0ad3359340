/* The surface of the snow that lies on the floors. */
#ifndef GEOMETRY_BLANKET_H
#define GEOMETRY_BLANKET_H

#include "geometry/voxels.h"

/* Replaces `mesh` by a closed one, with normals, in metres from the lowest corner. `depths` has
 * the depth on each floor, in cells. Where that is 0 there is no triangle.
 *
 * Contouring the amounts would hide any snow thinner than half a cell. Instead, marching cubes
 * sees the nodes from the top of each column's snow down into the solid, far enough to meet its
 * neighbours'. Each vertex is then put where the distance to the top, the floor or the rim is 0. */
void blanket_make(const Voxels *voxels, const float *depths, Mesh *mesh);

#endif
