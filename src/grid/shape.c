#include "grid/shape.h"

Transform grid_to_world(const GridShape *shape) {
    return transform_from_pose(shape->origin, vec3(0, 0, shape->turn), vec3(1, 1, 1));
}

Transform grid_from_world(const GridShape *shape) {
    const Transform to_world = grid_to_world(shape);
    return transform_invert(&to_world);
}

Transform grid_place(const GridShape *shape, const Transform *in_world) {
    const Transform back = grid_from_world(shape);
    return transform_compose(&back, in_world);
}

Vec3 grid_direction_in_world(const GridShape *shape, Vec3 direction) {
    const double sine = sin_degrees(shape->turn);
    const double cosine = cos_degrees(shape->turn);
    return vec3(cosine * direction.x - sine * direction.y,
                sine * direction.x + cosine * direction.y, direction.z);
}

Vec3 grid_to_cells(const GridShape *shape, Vec3 world) {
    const Transform back = grid_from_world(shape);
    Vec3 cells = vec3_scale(transform_point(&back, world), 1 / shape->cell);
    cells.y = shape->dimensions == 3 ? cells.y : 0.5;
    return cells;
}

bool grid_contains(const GridShape *shape, Vec3 world) {
    /* The size was rounded to whole cells, so a point on the side that was asked for may lie this
     * far out. */
    const double margin = 0.5 + 1e-6;
    const Vec3 cells = grid_to_cells(shape, world);
    bool inside = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        inside = inside && cells.at[axis] > -1e-6 && cells.at[axis] < shape->size[axis] + margin;
    }
    return inside;
}
