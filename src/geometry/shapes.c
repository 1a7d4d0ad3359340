#include "geometry/shapes.h"

typedef struct Ring {
    double radius;
    double z;
} Ring;

/* Spins an outline, given from the bottom up, about z. The first corner lies half a side off x. */
static void add_spun(Mesh *mesh, const Transform *transform, const Ring *rings, int ring_count,
                     int sides) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    for (const Ring *ring = rings; ring < rings + ring_count; ring++) {
        for (int side = 0; side < sides; side++) {
            const double angle = 360 * (side + 0.5) / sides;
            const Vec3 point =
                vec3(ring->radius * cos_degrees(angle), ring->radius * sin_degrees(angle), ring->z);
            mesh_add_vertex(mesh, transform_point(transform, point));
        }
    }
    for (int ring = 0; ring + 1 < ring_count; ring++) {
        for (int side = 0; side < sides; side++) {
            const uint32_t here = first + ring * sides + side;
            const uint32_t next = first + ring * sides + (side + 1) % sides;
            if (rings[ring].radius > 0) {
                mesh_add_triangle(mesh, here, next, next + sides);
            }
            if (rings[ring + 1].radius > 0) {
                mesh_add_triangle(mesh, here, next + sides, here + sides);
            }
        }
    }
}

void shape_add_prism(Mesh *mesh, const Transform *transform, double radius, int sides) {
    const Ring rings[] = {{0, 0}, {radius, 0}, {radius, 1}, {0, 1}};
    add_spun(mesh, transform, rings, 4, sides);
}

void shape_add_box(Mesh *mesh, const Transform *transform, Vec3 size) {
    const Transform pose = transform_from_pose(vec3(0, 0, 0), vec3(0, 0, 0), size);
    const Transform both = transform_compose(transform, &pose);
    shape_add_prism(mesh, &both, sqrt(0.5), 4);
}

void shape_add_cylinder(Mesh *mesh, const Transform *transform, double radius, double height,
                        int axis) {
    const Vec3 starts[] = {vec3(-height / 2, 0, radius), vec3(0, -height / 2, radius),
                           vec3(0, 0, 0)};
    const Vec3 turns[] = {vec3(0, 90, 0), vec3(-90, 0, 0), vec3(0, 0, 0)};
    const Transform pose = transform_from_pose(starts[axis], turns[axis], vec3(1, 1, height));
    const Transform both = transform_compose(transform, &pose);
    shape_add_prism(mesh, &both, radius, ROUND_SIDES);
}

void shape_add_sphere(Mesh *mesh, const Transform *transform, double radius) {
    enum { BANDS = ROUND_SIDES / 2 };
    Ring rings[BANDS + 1];
    for (int ring = 0; ring <= BANDS; ring++) {
        const double angle = 180.0 * ring / BANDS;
        rings[ring] = (Ring){radius * sin_degrees(angle), -radius * cos_degrees(angle)};
    }
    add_spun(mesh, transform, rings, BANDS + 1, ROUND_SIDES);
}
