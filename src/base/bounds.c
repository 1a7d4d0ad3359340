#include "base/bounds.h"

Bounds bounds_empty(void) {
    return (Bounds){vec3(INFINITY, INFINITY, INFINITY), vec3(-INFINITY, -INFINITY, -INFINITY)};
}

bool bounds_are_empty(const Bounds *bounds) {
    const Vec3 size = bounds_size(bounds);
    return size.x < 0 || size.y < 0 || size.z < 0;
}

void bounds_hold(Bounds *bounds, Vec3 point) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bounds->low.at[axis] = fmin(bounds->low.at[axis], point.at[axis]);
        bounds->high.at[axis] = fmax(bounds->high.at[axis], point.at[axis]);
    }
}

Bounds bounds_round(const Vec3 *points, size_t count, double margin) {
    Bounds bounds = bounds_empty();
    for (size_t index = 0; index < count; index++) {
        bounds_hold(&bounds, points[index]);
    }
    const Vec3 widening = vec3(margin, margin, margin);
    return (Bounds){vec3_subtract(bounds.low, widening), vec3_add(bounds.high, widening)};
}

Bounds bounds_moved(const Bounds *bounds, const Transform *transform, double margin) {
    Vec3 corners[CORNER_COUNT];
    for (int index = 0; index < CORNER_COUNT; index++) {
        corners[index] = transform_point(transform, corner_of(bounds, index));
    }
    return bounds_round(corners, CORNER_COUNT, margin);
}

bool bounds_meet(const Bounds *a, const Bounds *b) {
    bool meet = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        meet = meet && a->low.at[axis] <= b->high.at[axis] && b->low.at[axis] <= a->high.at[axis];
    }
    return meet;
}

Bounds bounds_overlap(Bounds a, const Bounds *b) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        a.low.at[axis] = fmax(a.low.at[axis], b->low.at[axis]);
        a.high.at[axis] = fmin(a.high.at[axis], b->high.at[axis]);
    }
    return a;
}

Vec3 bounds_centre(const Bounds *bounds) {
    return vec3_lerp(bounds->low, bounds->high, 0.5);
}

Vec3 bounds_size(const Bounds *bounds) {
    return vec3_subtract(bounds->high, bounds->low);
}

double bounds_radius(const Bounds *bounds) {
    return vec3_length(bounds_size(bounds)) / 2;
}

Vec3 corner_of(const Bounds *bounds, int index) {
    Vec3 corner;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        corner.at[axis] = (index >> axis & 1 ? bounds->high : bounds->low).at[axis];
    }
    return corner;
}
