/* The floors on which a patch's snow is shown, so that it meets that of the patches round it and
 * within it. They lie on the ground as that is shown, and end at the sides of the finer level. */
#ifndef FRAME_NESTING_FLOORS_H
#define FRAME_NESTING_FLOORS_H

#include "frame/nesting/patch.h"

/* Start from {0}. */
typedef struct ShownFloors {
    Voxels voxels;   /* only the floors */
    size_t *sources; /* of each, its index among the level's */
} ShownFloors;

/* Makes them anew from the level's. False if memory runs out, which leaves them as they were. */
bool shown_floors_make(ShownFloors *shown, const GridPatch *patch);
void shown_floors_free(ShownFloors *shown);

/* Snow on those floors. */
typedef struct ShownSnow {
    const Voxels *voxels;
    float *depths; /* in cells */
} ShownSnow;

/* Blends a patch's depths into its parent's, towards its sides. */
void shown_floors_blend(const GridPatch *patch, ShownSnow own, ShownSnow parents);

/* Whether a point of a patch's snow lies where that is cut, to meet another's. */
bool shown_floors_is_cut(const GridPatch *patch, Vec3 point);

#endif
