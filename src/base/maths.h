/* Small maths: scalars, vectors and affine transforms, in doubles. */
#ifndef BASE_MATHS_H
#define BASE_MATHS_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define PI 3.14159265358979323846

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_COUNT };

typedef union Vec3 {
    struct {
        double x, y, z;
    };
    double at[AXIS_COUNT];
} Vec3;

/* Maps p to columns[0] p.x + columns[1] p.y + columns[2] p.z + offset. */
typedef struct Transform {
    Vec3 columns[AXIS_COUNT];
    Vec3 offset;
} Transform;

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return max_int(low, min_int(value, high));
}

static inline double clamp(double value, double low, double high) {
    return fmax(low, fmin(value, high));
}

static inline double lerp(double from, double to, double share) {
    return from + (to - from) * share;
}

static inline size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline Vec3 vec3(double x, double y, double z) {
    return (Vec3){.at = {x, y, z}};
}

static inline Vec3 vec3_from_floats(const float *values) {
    return vec3(values[0], values[1], values[2]);
}

static inline void vec3_to_floats(Vec3 a, float *values) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        values[axis] = (float)a.at[axis];
    }
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec3_subtract(Vec3 a, Vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec3_scale(Vec3 a, double factor) {
    return vec3(a.x * factor, a.y * factor, a.z * factor);
}

static inline Vec3 vec3_lerp(Vec3 from, Vec3 to, double share) {
    return vec3_add(from, vec3_scale(vec3_subtract(to, from), share));
}

static inline double vec3_dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double vec3_length(Vec3 a) {
    return sqrt(vec3_dot(a, a));
}

/* Zero stays zero. */
static inline Vec3 vec3_unit(Vec3 a) {
    const double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

bool floats_are_finite(const float *values, size_t count);

/* Upwards. None may be NaN. */
void floats_sort(float *values, size_t count);

/* Exact at every multiple of 90, so that a quarter turn leaves no stray component. */
double sin_degrees(double degrees);
double cos_degrees(double degrees);

/* The shorter turn from one bearing to another, from -180 to 180 degrees; and the bearing, from 0
 * to 360, that is a share of the way round it. */
double bearing_turn(double from, double to);
double bearing_between(double from, double to, double share);

/* The nearest of the points of the compass: its number, clockwise from north, and such as "WNW". */
enum { COMPASS_POINTS = 16 };
int compass_index(double bearing);
const char *compass_point(double bearing);

Transform transform_identity(void);

/* Scales, turns about x, then y, then z (right-handed, in degrees), and moves. */
Transform transform_from_pose(Vec3 position, Vec3 rotation, Vec3 scale);

/* The transform that applies `inner` first. */
Transform transform_compose(const Transform *outer, const Transform *inner);

/* Its scale must not be zero. */
Transform transform_invert(const Transform *transform);

/* A right-handed turn about a vector, by its length in radians. */
Transform transform_turn(Vec3 turn);

/* The weighted sum of two maps. */
Transform transform_blend(const Transform *a, double a_weight, const Transform *b, double b_weight);

Vec3 transform_direction(const Transform *transform, Vec3 direction);
Vec3 transform_point(const Transform *transform, Vec3 point);

/* Spreads an array of three over three arguments. */
#define XYZ(array) (array)[AXIS_X], (array)[AXIS_Y], (array)[AXIS_Z]

#endif
