#include "render/crease.h"
#include "shapes.h"
#include "support/test.h"

TEST(a_box_keeps_its_edges) {
    Box box;
    box_make(&box, vec3(-1, -1, -1), vec3(1, 1, 1));
    SolidVertex *vertices = crease_mesh(&box.mesh);
    for (int index = 0; index < 3 * BOX_TRIANGLES; index++) {
        const Vec3 normal = vec3_from_floats(vertices[index].normal);
        assert_near(vec3_dot(normal, vec3_from_floats(vertices[index].position)), 1, 1e-6);
    }
    free(vertices);
}

TEST(a_gentle_ridge_is_smooth_whatever_the_winding) {
    /* The slopes share no index, and the second is wound downwards. */
    const float positions[][3] = {{0, 0, 1}, {0, 1, 1}, {-9, 0, 0},
                                  {0, 0, 1}, {0, 1, 1}, {9, 0, 0}};
    const flurry_mesh ridge = {.positions = positions[0],
                               .indices = (const uint32_t[]){0, 1, 2, 3, 4, 5},
                               .colours = (const uint8_t[6]){0},
                               .vertex_count = 6,
                               .triangle_count = 2};
    SolidVertex *vertices = crease_mesh(&ridge);
    assert_near(vertices[0].normal[AXIS_Z], 1, 1e-6);
    assert_near(vertices[3].normal[AXIS_Z], -1, 1e-6);
    assert_true(vertices[2].normal[AXIS_X] < -0.1);
    free(vertices);
}

TEST(triangles_without_area_give_no_nan) {
    Box sheet;
    box_make(&sheet, vec3(0, 0, 0), vec3(1, 1, 0));
    SolidVertex *vertices = crease_mesh(&sheet.mesh);
    for (int index = 0; index < 3 * BOX_TRIANGLES; index++) {
        assert_true(isfinite(vec3_length(vec3_from_floats(vertices[index].normal))));
    }
    free(vertices);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_keeps_its_edges),
        cmocka_unit_test(a_gentle_ridge_is_smooth_whatever_the_winding),
        cmocka_unit_test(triangles_without_area_give_no_nan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
