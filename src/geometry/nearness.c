#include "geometry/nearness.h"

#include "base/array.h"

#include <stdlib.h>

/* Few enough that a mesh of long triangles still fits in memory. */
enum { TRIANGLES_A_COLUMN = 16, MOST_COLUMNS_ACROSS = 256 };

Triangle mesh_triangle(const Mesh *mesh, size_t index) {
    return (Triangle){
        {mesh_corner(mesh, index, 0), mesh_corner(mesh, index, 1), mesh_corner(mesh, index, 2)}};
}

static Vec3 nearest_on_edge(Vec3 from, Vec3 to, Vec3 point) {
    const Vec3 along = vec3_subtract(to, from);
    return vec3_lerp(
        from, to,
        clamp(vec3_dot(vec3_subtract(point, from), along) / (vec3_dot(along, along) + 1e-300), 0,
              1));
}

/* The nearest point lies in the face, or on an edge that the point is outside of. */
Vec3 triangle_nearest(const Triangle *triangle, Vec3 point) {
    const Vec3 *corners = triangle->corners;
    const Vec3 normal =
        vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    Vec3 nearest = point;
    double least = INFINITY;
    for (int edge = 0; edge < 3; edge++) {
        const Vec3 from = corners[edge];
        const Vec3 to = corners[(edge + 1) % 3];
        if (vec3_dot(vec3_cross(vec3_subtract(to, from), vec3_subtract(point, from)), normal) <=
            0) {
            const Vec3 candidate = nearest_on_edge(from, to, point);
            const Vec3 gap = vec3_subtract(candidate, point);
            if (vec3_dot(gap, gap) < least) {
                least = vec3_dot(gap, gap);
                nearest = candidate;
            }
        }
    }
    if (least < INFINITY) {
        return nearest;
    }
    const double height = vec3_dot(vec3_subtract(point, corners[0]), normal);
    return vec3_subtract(point, vec3_scale(normal, height / vec3_dot(normal, normal)));
}

/* A rectangle of columns, ends included. */
typedef struct Span {
    int first[2], last[2];
} Span;

static Span span_of(const Bins *bins, const Bounds *bounds) {
    Span span;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double low = bins->bounds.low.at[axis];
        const double per_metre = bins->count[axis] / (bins->bounds.high.at[axis] - low + 1e-30);
        span.first[axis] =
            (int)clamp((bounds->low.at[axis] - low) * per_metre, 0, bins->count[axis] - 1);
        span.last[axis] =
            (int)clamp((bounds->high.at[axis] - low) * per_metre, 0, bins->count[axis] - 1);
    }
    return span;
}

/* Counts each column's triangles or, once there is room for them, fills it from its end. */
static void sort_triangles(Bins *bins) {
    for (size_t index = 0; index < bins->mesh->triangle_count; index++) {
        const Triangle triangle = mesh_triangle(bins->mesh, index);
        const Bounds bounds = bounds_round(triangle.corners, 3, 0);
        const Span span = span_of(bins, &bounds);
        for (int y = span.first[AXIS_Y]; y <= span.last[AXIS_Y]; y++) {
            for (int x = span.first[AXIS_X]; x <= span.last[AXIS_X]; x++) {
                size_t *first = &bins->firsts[x + y * bins->count[AXIS_X]];
                if (bins->triangles) {
                    bins->triangles[--*first] = (uint32_t)index;
                } else {
                    ++*first;
                }
            }
        }
    }
}

bool bins_make(Bins *bins, const Mesh *mesh) {
    const int across =
        (int)clamp(sqrt((double)mesh->triangle_count / TRIANGLES_A_COLUMN), 1, MOST_COLUMNS_ACROSS);
    const size_t columns = (size_t)across * across;
    *bins = (Bins){
        mesh, mesh_bounds(mesh, 0), {across, across}, array_new(columns + 1, sizeof(size_t)), NULL};
    if (!bins->firsts) {
        return false;
    }
    sort_triangles(bins);
    for (size_t column = 1; column <= columns; column++) {
        bins->firsts[column] += bins->firsts[column - 1];
    }
    bins->triangles = array_new(bins->firsts[columns], sizeof *bins->triangles);
    if (bins->triangles) {
        sort_triangles(bins);
    }
    return bins->triangles != NULL;
}

void bins_free(Bins *bins) {
    free(bins->firsts);
    free(bins->triangles);
    *bins = (Bins){0};
}

void bins_visit(const Bins *bins, const Bounds *bounds, TriangleVisitor *visit, void *context) {
    if (!bins->triangles || !bins->mesh->triangle_count || !bounds_meet(&bins->bounds, bounds)) {
        return;
    }
    const Span span = span_of(bins, bounds);
    for (int y = span.first[AXIS_Y]; y <= span.last[AXIS_Y]; y++) {
        for (int x = span.first[AXIS_X]; x <= span.last[AXIS_X]; x++) {
            const size_t *first = &bins->firsts[x + y * bins->count[AXIS_X]];
            for (size_t at = first[0]; at < first[1]; at++) {
                const Triangle triangle = mesh_triangle(bins->mesh, bins->triangles[at]);
                const Bounds own = bounds_round(triangle.corners, 3, 0);
                if (!bounds_meet(&own, bounds)) {
                    continue;
                }
                /* Of the columns that both lie in, only the first counts. */
                const Span lies_in = span_of(bins, &own);
                if (x == max_int(lies_in.first[AXIS_X], span.first[AXIS_X]) &&
                    y == max_int(lies_in.first[AXIS_Y], span.first[AXIS_Y])) {
                    visit(context, &triangle);
                }
            }
        }
    }
}
