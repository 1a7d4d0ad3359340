#include "frame/slice_piece.h"

static Vec3 along(int axis, double length) {
    Vec3 vector = vec3(0, 0, 0);
    vector.at[axis] = length;
    return vector;
}

static Bounds bounds_of(const GridPatch *patch) {
    return bounds_moved(&(Bounds){vec3(0, 0, 0), patch->size}, &patch->to_domain, 0);
}

static int texels_in(Vec3 edge, double cell) {
    return (int)ceil(vec3_length(edge) / cell - 1e-3);
}

/* In cells. What is all but whole is made so, which spares the kernel an interpolation. */
static void store(Vec3 metres, double cell, double shift, float cells[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const double value = metres.at[axis] / cell + shift;
        cells[axis] = (float)(fabs(value - round(value)) < 1e-9 ? round(value) : value);
    }
}

static TexelPlane texels_on(const SlicePiece *piece, const GridPatch *patch, double cell) {
    TexelPlane plane = {.width = texels_in(piece->across, cell),
                        .height = texels_in(piece->up, cell)};
    const Vec3 across = vec3_scale(piece->across, 1.0 / plane.width);
    const Vec3 up = vec3_scale(piece->up, 1.0 / plane.height);
    const Vec3 first = vec3_add(piece->corner, vec3_lerp(across, up, 0.5));
    store(transform_point(&patch->from_domain, first), cell, -0.5, plane.first);
    store(transform_direction(&patch->from_domain, across), cell, 0, plane.across);
    store(transform_direction(&patch->from_domain, up), cell, 0, plane.up);
    return plane;
}

SlicePiece slice_piece_find(const GridPatch *patch, const int size[AXIS_COUNT], int axis,
                            double place) {
    const Bounds bounds = bounds_of(patch);
    if (patch->parent && (place < bounds.low.at[axis] || place > bounds.high.at[axis])) {
        return (SlicePiece){0};
    }
    const Vec3 extent = bounds_size(&bounds);
    SlicePiece piece =
        axis == AXIS_Z
            ? (SlicePiece){patch->to_domain.offset,
                           vec3_scale(patch->to_domain.columns[AXIS_X], patch->size.x),
                           .up = vec3_scale(patch->to_domain.columns[AXIS_Y], patch->size.y)}
            : (SlicePiece){bounds.low, along(axis_across(axis), extent.at[axis_across(axis)]),
                           .up = along(AXIS_Z, extent.z)};
    piece.corner.at[axis] = place;
    piece.texels = texels_on(&piece, patch, patch->size.x / size[AXIS_X]);
    return piece;
}

size_t slice_piece_most_texels(const GridPatch *patch, const int size[AXIS_COUNT]) {
    const Bounds bounds = bounds_of(patch);
    size_t most = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const TexelPlane plane =
            slice_piece_find(patch, size, axis, bounds_centre(&bounds).at[axis]).texels;
        const size_t count = (size_t)plane.width * plane.height;
        most = count > most ? count : most;
    }
    return most;
}
