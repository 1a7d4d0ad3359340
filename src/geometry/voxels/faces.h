/* How open each face is to the wind. */
#ifndef GEOMETRY_VOXELS_FACES_H
#define GEOMETRY_VOXELS_FACES_H

#include "geometry/voxels/voxels.h"

/* Fills voxels->open. A cell that a thin wall divides belongs to the side that has more of it, and
 * a face is open as far as it joins the parts that its two cells keep. So no face leaks through a
 * wall, and none is closed merely because a slope passes between two cell centres. */
bool faces_find(Voxels *voxels, const Lattice *lattice);

#endif
