#include "base/maths.h"

#include <stdlib.h>

bool floats_are_finite(const float *values, size_t count) {
    for (size_t index = 0; index < count; index++) {
        if (!isfinite(values[index])) {
            return false;
        }
    }
    return true;
}

static int compare_floats(const void *first, const void *second) {
    const float a = *(const float *)first;
    const float b = *(const float *)second;
    return (a > b) - (a < b);
}

void floats_sort(float *values, size_t count) {
    qsort(values, count, sizeof *values, compare_floats);
}

double sin_degrees(double degrees) {
    const double reduced = fmod(degrees, 360);
    return fmod(reduced, 180) == 0 ? 0 : sin(reduced * PI / 180);
}

double cos_degrees(double degrees) {
    return sin_degrees(90 - degrees);
}

double bearing_turn(double from, double to) {
    return remainder(to - from, 360);
}

double bearing_between(double from, double to, double share) {
    const double bearing = from + share * bearing_turn(from, to);
    return bearing - 360 * floor(bearing / 360);
}

int compass_index(double bearing) {
    const int point = (int)lround(fmod(bearing, 360) * COMPASS_POINTS / 360);
    return (point + COMPASS_POINTS) % COMPASS_POINTS;
}

const char *compass_point(double bearing) {
    static const char *const names[COMPASS_POINTS] = {"N",  "NNE", "NE", "ENE", "E",  "ESE",
                                                      "SE", "SSE", "S",  "SSW", "SW", "WSW",
                                                      "W",  "WNW", "NW", "NNW"};
    return names[compass_index(bearing)];
}

Transform transform_identity(void) {
    return (Transform){.columns = {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)}};
}

static Transform turn_about(int axis, double degrees) {
    const int from = (axis + 1) % AXIS_COUNT;
    const int to = (axis + 2) % AXIS_COUNT;
    Transform turn = transform_identity();
    turn.columns[from].at[from] = turn.columns[to].at[to] = cos_degrees(degrees);
    turn.columns[from].at[to] = sin_degrees(degrees);
    turn.columns[to].at[from] = -sin_degrees(degrees);
    return turn;
}

Transform transform_from_pose(Vec3 position, Vec3 rotation, Vec3 scale) {
    Transform pose = {.columns = {vec3(scale.x, 0, 0), vec3(0, scale.y, 0), vec3(0, 0, scale.z)}};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const Transform turn = turn_about(axis, rotation.at[axis]);
        pose = transform_compose(&turn, &pose);
    }
    pose.offset = position;
    return pose;
}

Vec3 transform_direction(const Transform *transform, Vec3 direction) {
    Vec3 result = vec3(0, 0, 0);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        result = vec3_add(result, vec3_scale(transform->columns[axis], direction.at[axis]));
    }
    return result;
}

Transform transform_compose(const Transform *outer, const Transform *inner) {
    Transform both = {.offset = transform_point(outer, inner->offset)};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        both.columns[axis] = transform_direction(outer, inner->columns[axis]);
    }
    return both;
}

Vec3 transform_point(const Transform *transform, Vec3 point) {
    return vec3_add(transform_direction(transform, point), transform->offset);
}

/* The rows of the inverse are the cross products of the columns, over the determinant. */
Transform transform_invert(const Transform *transform) {
    const Vec3 *columns = transform->columns;
    const double determinant = vec3_dot(columns[0], vec3_cross(columns[1], columns[2]));
    Transform inverse = {0};
    for (int row = 0; row < AXIS_COUNT; row++) {
        const Vec3 across =
            vec3_cross(columns[(row + 1) % AXIS_COUNT], columns[(row + 2) % AXIS_COUNT]);
        for (int column = 0; column < AXIS_COUNT; column++) {
            inverse.columns[column].at[row] = across.at[column] / determinant;
        }
    }
    inverse.offset = transform_direction(&inverse, vec3_scale(transform->offset, -1));
    return inverse;
}

/* Rodrigues's formula. */
Transform transform_turn(Vec3 turn) {
    const double angle = vec3_length(turn);
    const Vec3 pivot = vec3_unit(turn);
    Transform turned = transform_identity();
    for (Vec3 *column = turned.columns; column < turned.columns + AXIS_COUNT; column++) {
        const Vec3 across = vec3_cross(pivot, *column);
        *column = vec3_add(vec3_add(*column, vec3_scale(across, sin(angle))),
                           vec3_scale(vec3_cross(pivot, across), 1 - cos(angle)));
    }
    return turned;
}

Transform transform_blend(const Transform *a, double a_weight, const Transform *b,
                          double b_weight) {
    Transform sum = {
        .offset = vec3_add(vec3_scale(a->offset, a_weight), vec3_scale(b->offset, b_weight))};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        sum.columns[axis] = vec3_add(vec3_scale(a->columns[axis], a_weight),
                                     vec3_scale(b->columns[axis], b_weight));
    }
    return sum;
}
