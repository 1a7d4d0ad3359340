/* The true shape of the surfaces under the floors, so that snow is drawn up to the edge of a roof
 * and over its ridge rather than to the edges of cells. */
#ifndef GEOMETRY_VOXELS_OUTLINES_H
#define GEOMETRY_VOXELS_OUTLINES_H

#include "geometry/voxels/voxels.h"

/* Whether the surface under a floor is less than a cell across, as a sill or a moulding is. */
bool outlines_is_ledge(Voxels *voxels, const Lattice *lattice, const Floor *floor);

/* Fills each floor's anchor, rims, neighbours and pitches. */
void outlines_trace(Voxels *voxels, const Lattice *lattice);

#endif
