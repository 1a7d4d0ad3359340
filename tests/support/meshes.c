#include "support/meshes.h"

#include "geometry/shapes.h"

static int compare_edges(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

void assert_closed(const Mesh *mesh) {
    const size_t count = 3 * mesh->triangle_count;
    uint64_t *edges = array_new(count, sizeof *edges);
    assert_that(edges && !mesh->failed, "out of memory");
    for (size_t index = 0; index < count; index++) {
        const uint32_t *corners = mesh->triangles[index / 3];
        edges[index] = (uint64_t)corners[index % 3] << 32 | corners[(index + 1) % 3];
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t index = 0; index < count; index++) {
        const uint64_t reverse = edges[index] << 32 | edges[index] >> 32;
        assert_true(index == 0 || edges[index] != edges[index - 1]);
        assert_non_null(bsearch(&reverse, edges, count, sizeof *edges, compare_edges));
    }
    free(edges);
}

double mesh_volume(const Mesh *mesh) {
    double sum = 0;
    for (size_t index = 0; index < mesh->triangle_count; index++) {
        sum += vec3_dot(mesh_corner(mesh, index, 0),
                        vec3_cross(mesh_corner(mesh, index, 1), mesh_corner(mesh, index, 2)));
    }
    return sum / 6;
}

void add_quad(Mesh *mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const uint32_t first = mesh_add_vertex(mesh, a);
    mesh_add_vertex(mesh, b);
    mesh_add_vertex(mesh, c);
    mesh_add_vertex(mesh, d);
    mesh_add_triangle(mesh, first, first + 1, first + 2);
    mesh_add_triangle(mesh, first, first + 2, first + 3);
}

void add_box(Mesh *mesh, Vec3 position, Vec3 rotation, Vec3 size) {
    const Transform pose = transform_from_pose(position, rotation, vec3(1, 1, 1));
    shape_add_box(mesh, &pose, size);
}
