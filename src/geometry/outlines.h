/* The true shape of the surfaces under the floors, so that snow is drawn up to the edge of a roof
 * and over its ridge rather than to the edges of cells. */
#ifndef GEOMETRY_OUTLINES_H
#define GEOMETRY_OUTLINES_H

#include "geometry/voxels.h"

/* Fills each floor's anchor, rims and neighbours. */
void outlines_trace(Voxels *voxels, const Lattice *lattice);

#endif
