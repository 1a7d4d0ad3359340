#include "frame/nesting/patch.h"

static void lay_sides(GridPatch *patch) {
    PatchSide side = {.along = vec3(1, 0, 0)};
    for (int index = 0; index < PATCH_SIDES; index++) {
        side.inwards = vec3(-side.along.y, side.along.x, 0);
        side.length = patch->size.at[index % 2];
        patch->sides[index] = side;
        side.start = vec3_add(side.start, vec3_scale(side.along, side.length));
        side.along = side.inwards;
    }
}

void patch_init(GridPatch *patches, size_t index, size_t count, const Level *level) {
    const GridShape *shape = &level->plan.shape;
    const Transform to_world = grid_to_world(shape);
    GridPatch *patch = &patches[index];
    *patch = (GridPatch){.level = level,
                         .parent = index > 0 ? patch - 1 : NULL,
                         .child = index + 1 < count ? patch + 1 : NULL,
                         .to_domain = index > 0 ? grid_place(&patches->level->plan.shape, &to_world)
                                                : transform_identity(),
                         .size = vec3_scale(vec3(XYZ(shape->size)), shape->cell),
                         .cell = shape->cell};
    patch->from_domain = transform_invert(&patch->to_domain);
    lay_sides(patch);
}

Vec3 patch_point_in(const GridPatch *patch, Vec3 point, const GridPatch *other) {
    return transform_point(&other->from_domain, transform_point(&patch->to_domain, point));
}

double side_inset(const PatchSide *side, Vec3 point) {
    return vec3_dot(vec3_subtract(point, side->start), side->inwards);
}

double patch_inset(const GridPatch *patch, Vec3 point) {
    return fmin(fmin(point.x, patch->size.x - point.x), fmin(point.y, patch->size.y - point.y));
}

static const PatchSide *nearest_side(const GridPatch *patch, Vec3 point) {
    const PatchSide *nearest = patch->sides;
    for (const PatchSide *side = nearest + 1; side < patch->sides + PATCH_SIDES; side++) {
        nearest = side_inset(side, point) < side_inset(nearest, point) ? side : nearest;
    }
    return nearest;
}

Chord patch_nearest_chord(const GridPatch *patch, Vec3 point) {
    const GridPatch *parent = patch->parent;
    const PatchSide *side = nearest_side(patch, point);
    const Vec3 on_side = vec3_subtract(point, vec3_scale(side->inwards, side_inset(side, point)));
    const Vec3 there = patch_point_in(patch, on_side, parent);
    const Vec3 along = transform_direction(&parent->from_domain,
                                           transform_direction(&patch->to_domain, side->along));
    double back = INFINITY;
    double ahead = INFINITY;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double place = (there.at[axis] / parent->cell - 0.5) * copysign(1, along.at[axis]);
        const double crossing = parent->cell / fabs(along.at[axis]);
        if (fabs(along.at[axis]) > 1e-9) {
            back = fmin(back, (place - floor(place)) * crossing);
            ahead = fmin(ahead, (floor(place) + 1 - place) * crossing);
        }
    }
    return (Chord){vec3_add(there, vec3_scale(along, -back)),
                   vec3_add(there, vec3_scale(along, ahead)), back / (back + ahead)};
}

double patch_weight(const GridPatch *patch, Vec3 point) {
    if (!patch->parent) {
        return 1;
    }
    const double share =
        clamp((patch_inset(patch, point) - patch->cell / 2) / patch->parent->cell, 0, 1);
    return share * share * (3 - 2 * share);
}
