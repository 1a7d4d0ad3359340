#include "models/movers/path.h"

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

/* A piece that is upright, or has no length, keeps the heading before it. */
static void find_headings(Path *path) {
    double heading = 0;
    for (size_t index = 0; index < path->count; index++) {
        PathPoint *point = &path->points[index];
        const size_t piece = index + 1 < path->count ? index : path->is_closed ? 0 : index - 1;
        const Vec3 along = vec3_subtract(path->points[piece + 1].at, path->points[piece].at);
        if (hypot(along.x, along.y) > 1e-9 * path->length) {
            heading += remainder(atan2(along.y, along.x) - heading, 2 * PI);
        }
        point->heading = heading;
        point->swept =
            index ? point[-1].swept + point[-1].heading * (point->distance - point[-1].distance)
                  : 0;
    }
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
        path->points[index] = (PathPoint){.at = at, .distance = path->length};
    }
    if (path->points) {
        find_headings(path);
    }
    return path->points != NULL;
}

/* The point at the start of the piece that holds a distance, or that is nearest to it. */
static const PathPoint *piece_at(const Path *path, double distance) {
    size_t low = 0;
    size_t high = path->count - 1;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(path->points[middle].distance <= distance ? &low : &high) = middle;
    }
    return &path->points[low];
}

static double on_first_lap(const Path *path, double distance) {
    return path->is_closed ? distance - path->length * floor(distance / path->length) : distance;
}

Vec3 path_at(const Path *path, double distance) {
    if (path->length == 0) {
        return path->points ? path->points[0].at : vec3(0, 0, 0);
    }
    distance = on_first_lap(path, distance);
    const PathPoint *piece = piece_at(path, distance);
    const double share =
        (distance - piece->distance) / (piece[1].distance - piece->distance + 1e-300);
    return vec3_lerp(piece->at, piece[1].at, clamp(share, 0, 1));
}

/* Less than a lap past either end. Each lap adds the same whole turns to the heading. */
static double swept_to(const Path *path, double distance) {
    const PathPoint *end = &path->points[path->count - 1];
    const double lap_turn = end->heading - path->points[0].heading;
    const double within = on_first_lap(path, distance);
    const PathPoint *piece = piece_at(path, within);
    const double swept = piece->swept + piece->heading * (within - piece->distance);
    return within < distance   ? swept + end->swept + lap_turn * within
           : within > distance ? swept - end->swept - lap_turn * distance
                               : swept;
}

double path_heading(const Path *path, double distance, double span) {
    if (path->length == 0) {
        return 0;
    }
    distance = on_first_lap(path, distance);
    return (swept_to(path, distance + span / 2) - swept_to(path, distance - span / 2)) / span;
}
