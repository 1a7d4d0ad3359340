#include "geometry/polygons.h"
#include "support/test.h"

/* The sum of its triangles' areas along their normals, and of their sizes. */
static void assert_filled(const Vec3 *points, const size_t *ends, size_t rings, Vec3 expected) {
    Mesh mesh = {0};
    polygon_fill(&(Polygon){points, ends, rings, 0}, &mesh);
    Vec3 sum = vec3(0, 0, 0);
    double size = 0;
    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
        const Vec3 first = mesh_corner(&mesh, triangle, 0);
        const Vec3 twice = vec3_cross(vec3_subtract(mesh_corner(&mesh, triangle, 1), first),
                                      vec3_subtract(mesh_corner(&mesh, triangle, 2), first));
        sum = vec3_add(sum, vec3_scale(twice, 0.5));
        size += vec3_length(twice) / 2;
    }
    assert_near(vec3_length(vec3_subtract(sum, expected)), 0, 1e-3);
    assert_near(size, vec3_length(expected), 1e-3);
    assert_below(mesh.triangle_count, 3 * ends[rings - 1]);
    mesh_free(&mesh);
}

TEST(a_wall_keeps_its_facing_and_its_windows_however_those_are_wound) {
    const Vec3 points[] = {vec3(0, 0, 0), vec3(8, 0, 0), vec3(8, 0, 3), vec3(4, 0, 5),
                           vec3(0, 0, 3), vec3(0, 0, 0), vec3(1, 0, 1), vec3(2, 0, 1),
                           vec3(2, 0, 2), vec3(1, 0, 2), vec3(5, 0, 0), vec3(5, 0, 2),
                           vec3(6, 0, 2), vec3(6, 0, 0)};
    assert_filled(points, (size_t[]){6, 10, 14}, 3, vec3(0, -(32 - 1 - 2), 0));
}

TEST(a_star_takes_few_triangles) {
    enum { CORNERS = 400 };
    Vec3 points[CORNERS];
    uint64_t seed = 1;
    for (int corner = 0; corner < CORNERS; corner++) {
        const double degrees = 360.0 * corner / CORNERS;
        points[corner] = vec3_scale(vec3(cos_degrees(degrees), sin_degrees(degrees), 0),
                                    2 + 8 * test_random(&seed));
    }
    const size_t end = CORNERS;
    assert_filled(points, &end, 1,
                  vec3_scale(polygon_ring_area(&(Polygon){points, &end, 1, 0}, 0), 0.5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_keeps_its_facing_and_its_windows_however_those_are_wound),
        cmocka_unit_test(a_star_takes_few_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
