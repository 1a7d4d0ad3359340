/* The terrain of nested grids, as one sheet. */
#ifndef FRAME_NESTING_GROUND_H
#define FRAME_NESTING_GROUND_H

#include "frame/nesting/patch.h"

/* Gives each patch its `ground`, and makes the mesh in the domain's frame. The caller frees them
 * either way. False if memory runs out. */
bool ground_join(GridPatch *patches, size_t count, Mesh *mesh);

/* A point of a level's own terrain, raised or lowered to where that is shown. */
Vec3 ground_blend(const GridPatch *patch, Vec3 point);

/* The level's own terrain over the middle of a column. */
Vec3 ground_over_column(const GridPatch *patch, int x, int y);

#endif
