/* Where the slice passes through a level, and the texels that cover it there. */
#ifndef FRAME_SLICE_PIECE_H
#define FRAME_SLICE_PIECE_H

#include "frame/nesting/patch.h"
#include "frame/shared.h"

/* A rectangle in the domain's frame. On a level slice it is turned with the level. */
typedef struct SlicePiece {
    Vec3 corner, across, up;
    TexelPlane texels; /* their width is 0 if the slice misses the level */
} SlicePiece;

/* Of the slice at `place` metres along an axis of the domain, for a grid of `size` cells that fills
 * the patch's box. */
SlicePiece slice_piece_find(const GridPatch *patch, const int size[AXIS_COUNT], int axis,
                            double place);

/* No piece has more. */
size_t slice_piece_most_texels(const GridPatch *patch, const int size[AXIS_COUNT]);

static inline int axis_across(int normal) {
    return normal == AXIS_X ? AXIS_Y : AXIS_X;
}

static inline int axis_up(int normal) {
    return normal == AXIS_Z ? AXIS_Y : AXIS_Z;
}

#endif
