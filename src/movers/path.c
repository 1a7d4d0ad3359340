#include "movers/path.h"

#include "base/array.h"

enum { PIECES_OF_A_CURVE = 32 };

static Vec3 waypoint(const Points *waypoints, ptrdiff_t index, bool is_closed) {
    const ptrdiff_t count = (ptrdiff_t)waypoints->count;
    return waypoints->at[is_closed ? (index + count) % count
                                   : (ptrdiff_t)clamp((double)index, 0, (double)count - 1)];
}

/* The Catmull-Rom spline, `share` of the way from waypoint `leg` to the next. */
static Vec3 on_curve(const Points *waypoints, ptrdiff_t leg, double share, bool is_closed) {
    const double rest = 1 - share;
    const double weights[] = {-0.5 * share * rest * rest, 1 + share * share * (1.5 * share - 2.5),
                              1 + rest * rest * (1.5 * rest - 2.5), -0.5 * rest * share * share};
    Vec3 point = vec3(0, 0, 0);
    for (int term = 0; term < 4; term++) {
        point = vec3_add(point,
                         vec3_scale(waypoint(waypoints, leg + term - 1, is_closed), weights[term]));
    }
    return point;
}

bool path_make(Path *path, const MotionComponent *motion, Vec3 scale) {
    *path = (Path){.is_closed = motion->repeat == REPEAT_LOOP};
    if (motion->waypoints.count == 0) {
        return true;
    }
    const size_t pieces = motion->smooth ? PIECES_OF_A_CURVE : 1;
    path->count = (motion->waypoints.count - !path->is_closed) * pieces + 1;
    path->points = array_new(path->count, sizeof *path->points);
    for (size_t index = 0; path->points && index < path->count; index++) {
        Vec3 at = on_curve(&motion->waypoints, (ptrdiff_t)(index / pieces),
                           (double)(index % pieces) / (double)pieces, path->is_closed);
        at = vec3(at.x * scale.x, at.y * scale.y, at.z * scale.z);
        path->length += index ? vec3_length(vec3_subtract(at, path->points[index - 1].at)) : 0;
        path->points[index] = (PathPoint){at, path->length};
    }
    return path->points != NULL;
}

Vec3 path_at(const Path *path, double distance) {
    if (path->length == 0) {
        return path->points ? path->points[0].at : vec3(0, 0, 0);
    }
    distance =
        path->is_closed ? distance - path->length * floor(distance / path->length) : distance;
    size_t low = 0;
    size_t high = path->count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(path->points[middle].distance <= distance ? &low : &high) = middle;
    }
    const PathPoint *from = &path->points[low];
    const PathPoint *to = &path->points[high];
    return vec3_lerp(
        from->at, to->at,
        clamp((distance - from->distance) / (to->distance - from->distance + 1e-300), 0, 1));
}
