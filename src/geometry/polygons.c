/* A polygon is cut into trapezoids by a line that sweeps over it. Unlike clipping ears, that needs
 * no bridges to holes, and cannot fail on the rings that real maps have: touching, doubled back or
 * wound the wrong way. */
#include "geometry/polygons.h"

#include "base/array.h"

#include <stdlib.h>

typedef struct Edge {
    Vec3 low, high;    /* along the sweep */
    double start, end; /* of those, along it */
    double across;     /* in the middle of the present strip */
    struct Edge *mate; /* the other side of a trapezoid that is open, or NULL */
    double opened;     /* where that began */
} Edge;

typedef struct Sweep {
    Vec3 along, across;
    Edge *edges;
    Edge **active;
    double *stops;
    size_t count, active_count;
    Mesh *mesh;
} Sweep;

static size_t ring_start(const Polygon *polygon, size_t ring) {
    return ring ? polygon->ends[ring - 1] : polygon->first;
}

Vec3 polygon_ring_area(const Polygon *polygon, size_t ring) {
    const Vec3 *points = polygon->points;
    const size_t start = ring_start(polygon, ring);
    Vec3 sum = vec3(0, 0, 0);
    for (size_t at = start + 2; at < polygon->ends[ring]; at++) {
        sum = vec3_add(sum, vec3_cross(vec3_subtract(points[at - 1], points[start]),
                                       vec3_subtract(points[at], points[start])));
    }
    return sum;
}

static Vec3 point_at(const Edge *edge, double stop) {
    return vec3_lerp(edge->low, edge->high, (stop - edge->start) / (edge->end - edge->start));
}

static int compare(double a, double b) {
    return (a > b) - (a < b);
}

static int by_value(const void *a, const void *b) {
    return compare(*(const double *)a, *(const double *)b);
}

static int by_start(const void *a, const void *b) {
    return compare(((const Edge *)a)->start, ((const Edge *)b)->start);
}

static void add_triangle(Mesh *mesh, Vec3 a, Vec3 b, Vec3 c) {
    if (vec3_length(vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a))) > 1e-9) {
        const uint32_t first = mesh_add_vertex(mesh, a);
        mesh_add_vertex(mesh, b);
        mesh_add_vertex(mesh, c);
        mesh_add_triangle(mesh, first, first + 1, first + 2);
    }
}

static void close_trapezoid(const Sweep *sweep, Edge *left, double stop) {
    if (left->mate) {
        const Vec3 corners[] = {point_at(left, left->opened), point_at(left->mate, left->opened),
                                point_at(left->mate, stop), point_at(left, stop)};
        add_triangle(sweep->mesh, corners[0], corners[1], corners[2]);
        add_triangle(sweep->mesh, corners[0], corners[2], corners[3]);
    }
    left->mate = NULL;
}

/* From one strip to the next they stay nearly in order. */
static void sort_active(Sweep *sweep, double middle) {
    Edge **active = sweep->active;
    for (size_t index = 0; index < sweep->active_count; index++) {
        Edge *edge = active[index];
        edge->across = vec3_dot(point_at(edge, middle), sweep->across);
        size_t place = index;
        for (; place > 0 && active[place - 1]->across > edge->across; place--) {
            active[place] = active[place - 1];
        }
        active[place] = edge;
    }
}

static void run(Sweep *sweep) {
    Edge *next = sweep->edges;
    for (size_t strip = 0; strip < 2 * sweep->count; strip++) {
        const double stop = sweep->stops[strip];
        const bool is_last = strip + 1 == 2 * sweep->count;
        if (!is_last && sweep->stops[strip + 1] == stop) {
            continue;
        }
        size_t kept = 0;
        for (size_t index = 0; index < sweep->active_count; index++) {
            Edge *edge = sweep->active[index];
            if (edge->end > stop) {
                sweep->active[kept++] = edge;
            } else {
                close_trapezoid(sweep, edge, stop);
            }
        }
        for (; next < sweep->edges + sweep->count && next->start <= stop; next++) {
            sweep->active[kept++] = next;
        }
        sweep->active_count = kept;
        sort_active(sweep, is_last ? stop : (stop + sweep->stops[strip + 1]) / 2);
        for (size_t index = 0; index < kept; index++) {
            Edge *edge = sweep->active[index];
            Edge *mate = index % 2 == 0 && index + 1 < kept ? sweep->active[index + 1] : NULL;
            if (edge->mate != mate) {
                close_trapezoid(sweep, edge, stop);
                edge->mate = mate;
                edge->opened = stop;
            }
        }
    }
}

static void gather_edges(Sweep *sweep, const Polygon *polygon) {
    for (size_t ring = 0; ring < polygon->ring_count; ring++) {
        const size_t start = ring_start(polygon, ring);
        for (size_t at = start; at < polygon->ends[ring]; at++) {
            const Vec3 a = polygon->points[at];
            const Vec3 b = polygon->points[at + 1 < polygon->ends[ring] ? at + 1 : start];
            /* Rounded, so that a level edge stays level. */
            const double from = round(1e6 * vec3_dot(a, sweep->along));
            const double to = round(1e6 * vec3_dot(b, sweep->along));
            if (from != to) {
                sweep->stops[2 * sweep->count] = from;
                sweep->stops[2 * sweep->count + 1] = to;
                sweep->edges[sweep->count++] =
                    from < to ? (Edge){a, b, from, .end = to} : (Edge){b, a, to, .end = from};
            }
        }
    }
    qsort(sweep->stops, 2 * sweep->count, sizeof *sweep->stops, by_value);
    qsort(sweep->edges, sweep->count, sizeof *sweep->edges, by_start);
}

/* Sweeping square to the longest edge makes few trapezoids of a building's square corners. */
static Vec3 longest_edge(const Polygon *polygon) {
    Vec3 longest = vec3(0, 0, 0);
    for (size_t at = polygon->first + 1; at < polygon->ends[0]; at++) {
        const Vec3 edge = vec3_subtract(polygon->points[at], polygon->points[at - 1]);
        longest = vec3_dot(edge, edge) > vec3_dot(longest, longest) ? edge : longest;
    }
    return longest;
}

void polygon_fill(const Polygon *polygon, Mesh *mesh) {
    if (polygon->ring_count == 0) {
        return;
    }
    const size_t count = polygon->ends[polygon->ring_count - 1] - polygon->first;
    const Vec3 across = vec3_unit(longest_edge(polygon));
    Sweep sweep = {vec3_unit(vec3_cross(polygon_ring_area(polygon, 0), across)),
                   across,
                   array_new(count, sizeof(Edge)),
                   array_new(count, sizeof(Edge *)),
                   array_new(2 * count, sizeof(double)),
                   .mesh = mesh};
    if (sweep.edges && sweep.active && sweep.stops) {
        gather_edges(&sweep, polygon);
        run(&sweep);
    } else {
        mesh->failed = true;
    }
    free(sweep.edges);
    free(sweep.active);
    free(sweep.stops);
}
