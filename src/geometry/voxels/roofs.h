/* Which triangle each floor lies on. */
#ifndef GEOMETRY_VOXELS_ROOFS_H
#define GEOMETRY_VOXELS_ROOFS_H

#include "geometry/voxels/voxels.h"

#define NO_TRIANGLE SIZE_MAX

/* For each floor of voxels that were made from this mesh: the nearest triangle that it lies on, the
 * first of several in one plane, or NO_TRIANGLE for the bottom of the domain. The caller frees
 * them; NULL when memory runs out. */
size_t *roofs_find(const Voxels *voxels, const Mesh *mesh);

#endif
