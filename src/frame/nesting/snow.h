/* The snow of nested grids, as one mesh. */
#ifndef FRAME_NESTING_SNOW_H
#define FRAME_NESTING_SNOW_H

#include "frame/nesting/patch.h"

/* Adds a patch's snow, made on its shown floors, to a mesh in the domain's frame. It stays a closed
 * body, but its normals take no notice of the faces with which it abuts another's. */
void snow_join(Mesh *joined, const GridPatch *patch, const Mesh *part);

#endif
