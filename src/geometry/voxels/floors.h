/* Where snow can lie and flakes can pass. */
#ifndef GEOMETRY_VOXELS_FLOORS_H
#define GEOMETRY_VOXELS_FLOORS_H

#include "geometry/voxels/voxels.h"

/* Fills the floors and marks of `voxels`. A column is what its centre line meets, over its whole
 * width: a sliver of a column beside a wall would otherwise fill to many times the depth. */
bool floors_find(Voxels *voxels, const Lattice *lattice);

/* floors_joined.c: replaces a slab's floors by those of all slabs, and its shape by `domain`. */
bool floors_join_slabs(Voxels *voxels, const VoxelShape *domain);

#endif
