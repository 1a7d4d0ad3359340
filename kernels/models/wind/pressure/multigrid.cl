/* The multigrid's transfers and its coarse operators, which are kept to seven points as in Ashby
 * and Falgout (1996). */
#include "models/wind/pressure/transfer.cl"
#include "models/wind/shared.h"

#define FACES (2 * DIMENSIONS)

/* Bytes are rounded up, which damps a sweep a little and so keeps it stable; but not to FACE_OPEN.
 */
kernel void find_air(Layout grid, OUT(CONDUCTANCE) air, IN(CONDUCTANCE) c_x, IN(CONDUCTANCE) c_y,
                     IN(CONDUCTANCE) c_z) {
    const TileItem item = item_of_tile(grid);
    const Index i = tile_in(grid, item);
    const float diagonal = (float)(c_x[i] + c_x[i + 1]) +
                           (float)(c_z[i] + c_z[i + stride(grid, AXIS_Z)]) +
                           (HAS_Y ? (float)(c_y[i] + c_y[i + stride(grid, AXIS_Y)]) : 0);
    const float rounding = sizeof(CONDUCTANCE) == 1 ? FACES - 0.5f : 0;
    const float nearly_open =
        sizeof(CONDUCTANCE) == 1
            ? one_if(diagonal < FACES * FACE_OPEN) * one_if(diagonal > FACES * (FACE_OPEN - 1))
            : 0;
    air[i] = item.mask * ((diagonal + rounding) * (1.0f / FACES) - nearly_open);
}

INLINE void restrict_along(Layout coarse, Layout fine, OUT(float) b, IN(float) residual,
                           IN(CONDUCTANCE) c, Halving halving, int axis) {
    const TileItem item = item_of_tile(coarse);
    const Index step = stride(fine, axis);
    const Index i = tile_in(fine, item) + (tile_place(item, axis) + halving.phase) * step;
    b[tile_in(coarse, item)] = item.mask * restricted(residual, c, i, step);
}

/* Added to `base`, unless that is null. */
INLINE void prolong_along(Layout coarse, Layout fine, OUT(float) x, IN(float) base,
                          IN(float) correction, IN(CONDUCTANCE) c, Halving halving, int axis) {
    const TileItem item = item_of_tile(fine);
    const Index i = tile_in(fine, item);
    const Index step = stride(coarse, axis);
    const Index line = tile_in(coarse, item) - tile_place(item, axis) * step;
    const Index place = tile_place(item, axis) - halving.phase;
    x[i] = item.mask * ((base ? base[i] : 0) +
                        prolonged(correction, c, i, stride(fine, axis), line, step, place));
}

#define TRANSFERS(suffix, axis)                                                                 \
    kernel void restrict_##suffix(Layout coarse, Layout fine, OUT(float) b, IN(float) residual, \
                                  IN(CONDUCTANCE) c, Halving halving) {                         \
        restrict_along(coarse, fine, b, residual, c, halving, axis);                            \
    }                                                                                           \
    kernel void prolong_##suffix(Layout coarse, Layout fine, OUT(float) x, IN(float) base,      \
                                 IN(float) correction, IN(CONDUCTANCE) c, Halving halving) {    \
        prolong_along(coarse, fine, x, base, correction, c, halving, axis);                     \
    }

TRANSFERS(x, AXIS_X)
TRANSFERS(y, AXIS_Y)
TRANSFERS(z, AXIS_Z)

/* Along z and then y, without storing the level between. That is `middle`, and has the `weights`.
 */
kernel void restrict_zy(Layout coarse, Layout middle, Layout fine, OUT(float) b, IN(float) residual,
                        IN(CONDUCTANCE) c, IN(uchar) weights, Halving along_z, Halving along_y) {
    const TileItem item = item_of_tile(coarse);
    const Index y = 2 * item.y + along_y.phase;
    const Index i = at(fine, item.x, y, 2 * item.z + along_z.phase);
    const Index j = at(middle, item.x, y, item.z);
    const Index row = stride(fine, AXIS_Y);
    const Index plane = stride(fine, AXIS_Z);
    b[tile_in(coarse, item)] =
        item.mask *
        (restricted(residual, c, i, plane) +
         LOW_SHARE(weights, j, stride(middle, AXIS_Y)) * restricted(residual, c, i - row, plane) +
         HIGH_SHARE(weights, j, stride(middle, AXIS_Y)) * restricted(residual, c, i + row, plane));
}

kernel void prolong_yz(Layout coarse, Layout middle, Layout fine, OUT(float) x, IN(float) base,
                       IN(float) correction, IN(CONDUCTANCE) c, IN(uchar) weights, Halving along_z,
                       Halving along_y) {
    const TileItem item = item_of_tile(fine);
    const Index i = tile_in(fine, item);
    const Index place = item.z - along_z.phase;
#define IN_PLANE(z)                                                                       \
    PROLONGED(correction, weights, at(middle, item.x, item.y, z), stride(middle, AXIS_Y), \
              at(coarse, item.x, 0, z), stride(coarse, AXIS_Y), item.y - along_y.phase)
    x[i] =
        item.mask * (base[i] + interpolated(c[i], IN_PLANE(place >> 1), c[i + stride(fine, AXIS_Z)],
                                            IN_PLANE((place + 1) >> 1), place));
}

/* The fine cell that this item's coarse cell keeps. */
INLINE Index kept_cell(Layout fine, int axis, Halving halving) {
    return item_in(fine) + ((Index)get_global_id(axis) + halving.phase) * stride(fine, axis);
}

INLINE bool item_is_face(Layout grid, int normal) {
    return item_is_within(grid.size[AXIS_X] + (normal == AXIS_X),
                          grid.size[AXIS_Y] + (normal == AXIS_Y),
                          grid.size[AXIS_Z] + (normal == AXIS_Z));
}

/* Faces normal to the halved axis: the two fine faces between kept cells, in series. */
kernel void coarsen_along(Layout coarse, Layout fine, global float *coarse_c,
                          global const CONDUCTANCE *c, Halving halving, int axis) {
    if (!item_is_face(coarse, axis)) {
        return;
    }
    const Index i = kept_cell(fine, axis, halving);
    const Index step = stride(fine, axis);
    const int between = fine.offset[axis] + 2 * (int)get_global_id(axis) + halving.phase - 1;
    float conductance;
    if (fine.periodic[axis] && coarse.size[axis] == 1) {
        conductance = 0;
    } else if (between >= fine.whole[axis]) {
        conductance = c[i - step];
    } else if (between < 0 && !halving.wraps) {
        conductance = c[i];
    } else {
        conductance = c[i] * share_of(c[i - step], c[i]);
    }
    coarse_c[item_in(coarse)] = conductance;
}

/* The weight of the kept cell at i in the value of its neighbour on the side `side` (-1 or 1). */
INLINE float weight_beside(global const CONDUCTANCE *c, Index i, Index step, int side) {
    const Index near = side > 0 ? i + step : i;
    return share_of(c[near], c[near + side * step]);
}

/* Other faces: the kept face, and in parallel a share of those beside it. A share counts only as
 * far as the cells on both sides of that face lean on this coarse line. */
kernel void coarsen_across(Layout coarse, Layout fine, global float *coarse_c,
                           global const CONDUCTANCE *c, global const CONDUCTANCE *c_along,
                           Halving halving, int axis, int normal) {
    if (!item_is_face(coarse, normal)) {
        return;
    }
    const Index i = kept_cell(fine, axis, halving);
    const Index step = stride(fine, axis);
    const int place = fine.offset[axis] + 2 * (int)get_global_id(axis) + halving.phase;
    const int face = fine.offset[normal] + (int)get_global_id(normal);
    const bool bounded = !fine.periodic[normal];
    const Index behind = bounded && face == 0 ? i : i - stride(fine, normal);
    const Index ahead = bounded && face == fine.whole[normal] ? behind : i;
    float conductance = c[i];
    for (int side = -1; side <= 1; side += 2) {
        if (halving.wraps || (place + side >= 0 && place + side < fine.whole[axis])) {
            conductance += c[i + side * step] * fmin(weight_beside(c_along, behind, step, side),
                                                     weight_beside(c_along, ahead, step, side));
        }
    }
    coarse_c[item_in(coarse)] = conductance;
}

/* Transfers need only the ratio between the two conductances of a cell that is not kept. */
kernel void find_weights(Layout grid, global uchar *weights, global const CONDUCTANCE *c,
                         Halving halving, int axis) {
    if (item_is_face(grid, axis)) {
        const Index i = item_in(grid);
        const int side = ((int)get_global_id(axis) - halving.phase) & 1 ? 1 : -1;
        weights[i] = (int)(254 * share_of(c[i], c[i + side * stride(grid, axis)]) + 0.5f);
    }
}
