#include "geometry/skirts.h"

/* A sheet of ground is this many times as wide as it is high. Somewhere its rim comes down into the
 * lowest share of its height. */
static const double least_flatness = 3;
static const double low_share = 0.1;

/* Of the mesh's width. */
static const double rim_share = 0.01;

/* Eaves overhang a wall by no more than this many widths of the rim. */
static const double wall_rims = 10;

/* In metres. */
static const double on_a_level = 1e-3;

enum { HULL_SIDES = 32, MOST_MISFITS = HULL_SIDES / 2 };

/* A convex polygon round a mesh in plan: how far it reaches along each of some normals. */
typedef struct Hull {
    Bounds bounds;
    Vec3 normals[HULL_SIDES];
    double reaches[HULL_SIDES];
    double rim; /* its width */
} Hull;

static Hull hull_of(const Mesh *mesh) {
    Hull hull = {.bounds = mesh_bounds(mesh, 0)};
    const Vec3 size = bounds_size(&hull.bounds);
    hull.rim = rim_share * fmin(size.x, size.y);
    for (int side = 0; side < HULL_SIDES; side++) {
        const double degrees = 360.0 * side / HULL_SIDES;
        hull.normals[side] = vec3(cos_degrees(degrees), sin_degrees(degrees), 0);
        double most = -INFINITY;
        for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            const double reach =
                vec3_dot(hull.normals[side], vec3_from_floats(mesh->positions[vertex]));
            most = reach > most ? reach : most;
        }
        hull.reaches[side] = most;
    }
    return hull;
}

static double inset(const Hull *hull, int side, Vec3 point) {
    return hull->reaches[side] - vec3_dot(hull->normals[side], point);
}

/* The middle of the rim, on the way out from the centre. */
static Vec3 rim_point(const Hull *hull, Vec3 way) {
    const Vec3 centre = bounds_centre(&hull->bounds);
    double distance = INFINITY;
    for (int side = 0; side < HULL_SIDES; side++) {
        const double rate = vec3_dot(hull->normals[side], way);
        distance = rate > 0 ? fmin(distance, (inset(hull, side, centre) - hull->rim / 2) / rate)
                            : distance;
    }
    return vec3_add(centre, vec3_scale(way, distance));
}

static bool runs_along_rim(const Hull *hull, Vec3 from, Vec3 to) {
    bool along = false;
    for (int side = 0; side < HULL_SIDES && !along; side++) {
        along = inset(hull, side, from) < hull->rim && inset(hull, side, to) < hull->rim;
    }
    return along;
}

static void hang(Mesh *mesh, size_t triangle, int edge, double bottom) {
    const Vec3 from = mesh_corner(mesh, triangle, edge);
    const Vec3 to = mesh_corner(mesh, triangle, (edge + 1) % 3);
    if (fmax(from.z, to.z) > bottom + on_a_level) {
        const uint32_t start = mesh->triangles[triangle][edge];
        const uint32_t stop = mesh->triangles[triangle][(edge + 1) % 3];
        const uint32_t under_start = mesh_add_vertex(mesh, vec3(from.x, from.y, bottom));
        const uint32_t under_stop = mesh_add_vertex(mesh, vec3(to.x, to.y, bottom));
        mesh_add_triangle(mesh, stop, start, under_start);
        mesh_add_triangle(mesh, stop, under_start, under_stop);
        mesh_paint(mesh, mesh->colours[triangle]);
    }
}

void skirt_add_footing(Mesh *mesh, size_t first, double top, double bottom) {
    for (size_t triangle = first, end = mesh->triangle_count; triangle < end; triangle++) {
        for (int edge = 0; edge < 3 && !mesh->failed; edge++) {
            if (fmax(mesh_corner(mesh, triangle, edge).z,
                     mesh_corner(mesh, triangle, (edge + 1) % 3).z) < top + on_a_level) {
                hang(mesh, triangle, edge, bottom);
            }
        }
    }
}

static bool has_wall_under(const Mesh *mesh, const Hull *hull, int side, Vec3 point) {
    const Vec3 start = vec3(point.x, point.y, (point.z + hull->bounds.low.z) / 2);
    const double reach = wall_rims * hull->rim;
    return mesh_cast_ray(mesh, start, hull->normals[side], -reach, reach) < reach;
}

/* A low building has walls under its rim, a canopy's rim is high all round, and a group of
 * buildings has nothing there, which counts double: blocks on a sheet may well stand at its rim. */
bool mesh_is_ground(const Mesh *mesh) {
    const Bounds bounds = mesh_bounds(mesh, 0);
    const Vec3 size = bounds_size(&bounds);
    if (!(fmin(size.x, size.y) >= least_flatness * size.z && size.z > 0)) {
        return false;
    }
    const Hull hull = hull_of(mesh);
    int misfits = 0;
    bool comes_down = false;
    for (int side = 0; side < HULL_SIDES && misfits <= MOST_MISFITS; side++) {
        Vec3 point = rim_point(&hull, hull.normals[side]);
        point.z = bounds.high.z + size.z;
        point.z -= mesh_cast_ray(mesh, point, vec3(0, 0, -1), 0, INFINITY);
        const bool is_low = point.z < bounds.low.z + low_share * size.z;
        misfits += isinf(point.z) ? 2 : !is_low && has_wall_under(mesh, &hull, side, point);
        comes_down = comes_down || (is_low && isfinite(point.z));
    }
    return comes_down && misfits <= MOST_MISFITS;
}

void skirt_add_rim(Mesh *mesh) {
    const Hull hull = hull_of(mesh);
    for (size_t triangle = 0, end = mesh->triangle_count; triangle < end; triangle++) {
        for (int edge = 0; edge < 3 && !mesh->failed; edge++) {
            if (runs_along_rim(&hull, mesh_corner(mesh, triangle, edge),
                               mesh_corner(mesh, triangle, (edge + 1) % 3))) {
                hang(mesh, triangle, edge, hull.bounds.low.z);
            }
        }
    }
}
