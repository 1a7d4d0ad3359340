/* Smoothing on a level, and the transfers between it and the level halved along one axis.
 *
 * Halving keeps every other cell. A cell that is not kept takes its value from the two beside it,
 * in proportion to its conductances to them, so nothing is ever interpolated through a wall,
 * however thin. The coarse operator is kept to seven points as in Ashby and Falgout (1996). */
#include "models/wind/poisson_operator.cl"
#include "models/wind/shared.h"

#define FACES (2 * DIMENSIONS)

/* Bytes are rounded up, which damps a sweep a little and so keeps it stable. */
kernel void find_air(Layout grid, OUT(CONDUCTANCE) air, CONDUCTANCES) {
    const TileItem item = item_of_tile(grid);
    const Index i = tile_in(grid, item);
    const float diagonal = (float)(c_x[i] + c_x[i + 1]) +
                           (float)(c_z[i] + c_z[i + stride(grid, AXIS_Z)]) +
                           (HAS_Y ? (float)(c_y[i] + c_y[i + stride(grid, AXIS_Y)]) : 0);
    const float rounding = sizeof(CONDUCTANCE) == 1 ? FACES - 0.5f : 0;
    air[i] = item.mask * (diagonal + rounding) * (1.0f / FACES);
}

/* `weight` over the diagonal, or 0 where there is no air. Sweeps wait for memory, so a byte and a
 * division cost them less than a float. */
INLINE float relaxation(float weight, float air) {
    return weight * (1.0f / FACES) * air / (air * air + 1e-6f / (FACES * FACES));
}

kernel void smooth_from_zero(Layout grid, OUT(float) x, IN(float) b, IN(CONDUCTANCE) air,
                             float weight) {
    const Index i = item_of_cells(grid);
    x[i] = relaxation(weight, air[i]) * b[i];
}

kernel void smooth(Layout grid, OUT(float) next, IN(float) x, IN(float) b, CONDUCTANCES,
                   IN(CONDUCTANCE) air, float weight) {
    const Index i = item_of_cells(grid);
    next[i] = x[i] + relaxation(weight, air[i]) * (b[i] - apply(grid, c_x, c_y, c_z, x, i));
}

kernel void find_residual(Layout grid, OUT(float) residual, IN(float) x, IN(float) b, CONDUCTANCES,
                          IN(CONDUCTANCE) air) {
    const Index i = item_of_cells(grid);
    residual[i] = one_if(air[i] > 0) * (b[i] - apply(grid, c_x, c_y, c_z, x, i));
}

/* a / (a + b), and 0 if both are. */
INLINE float share_of(float a, float b) {
    return a / (a + b + 1e-20f);
}

INLINE void restrict_along(Layout coarse, Layout fine, OUT(float) b, IN(float) residual,
                           IN(CONDUCTANCE) c, Halving halving, int axis) {
    const TileItem item = item_of_tile(coarse);
    const Index step = stride(fine, axis);
    const Index i = tile_in(fine, item) + (tile_place(item, axis) + halving.phase) * step;
    b[tile_in(coarse, item)] =
        item.mask * (residual[i] + share_of(c[i], c[i - step]) * residual[i - step] +
                     share_of(c[i + step], c[i + 2 * step]) * residual[i + step]);
}

/* The transpose of restriction, added to `base` if `adds`. A kept cell lies "between" its coarse
 * cell and the same again; the trace added to its conductances covers the case of none. */
INLINE void prolong_along(Layout coarse, Layout fine, OUT(float) x, IN(float) base,
                          IN(float) correction, IN(CONDUCTANCE) c, Halving halving, bool adds,
                          int axis) {
    const TileItem item = item_of_tile(fine);
    const Index i = tile_in(fine, item);
    const Index step = stride(coarse, axis);
    const Index line = tile_in(coarse, item) - tile_place(item, axis) * step;
    const Index place = tile_place(item, axis) - halving.phase;
    const float to_low = c[i] + one_if(!(place & 1)) * 1e-6f;
    const float to_high = c[i + stride(fine, axis)];
    const float sum = to_low * correction[line + (place >> 1) * step] +
                      to_high * correction[line + ((place + 1) >> 1) * step];
    x[i] = item.mask * ((adds ? base[i] : 0) + sum / (to_low + to_high + 1e-20f));
}

#define TRANSFERS(suffix, axis)                                                                 \
    kernel void restrict_##suffix(Layout coarse, Layout fine, OUT(float) b, IN(float) residual, \
                                  IN(CONDUCTANCE) c, Halving halving) {                         \
        restrict_along(coarse, fine, b, residual, c, halving, axis);                            \
    }                                                                                           \
    kernel void correct_##suffix(Layout coarse, Layout fine, OUT(float) x, IN(float) base,      \
                                 IN(float) correction, IN(CONDUCTANCE) c, Halving halving) {    \
        prolong_along(coarse, fine, x, base, correction, c, halving, true, axis);               \
    }

TRANSFERS(x, AXIS_X)
TRANSFERS(y, AXIS_Y)
TRANSFERS(z, AXIS_Z)

/* For levels without sweeps. A round of halvings starts with z, so that one always has them. */
#define PROLONG(suffix, axis)                                                                    \
    kernel void prolong_##suffix(Layout coarse, Layout fine, OUT(float) x, IN(float) correction, \
                                 IN(CONDUCTANCE) c, Halving halving) {                           \
        prolong_along(coarse, fine, x, 0, correction, c, halving, false, axis);                  \
    }

PROLONG(x, AXIS_X)
PROLONG(y, AXIS_Y)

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
