#include "geometry/gaps.h"
#include "geometry/height_field.h"
#include "geometry/openings.h"
#include "geometry/skirts.h"
#include "geometry/voxels/voxels.h"
#include "support/meshes.h"

static const Colour grey = {9, 9, 9};

static double solid_volume(const Mesh *mesh) {
    Voxels voxels;
    assert_true(
        voxels_make(&voxels, &(VoxelShape){{40, 40, 20}, .cell = 0.5, .has_ground = true}, mesh));
    const double volume = voxels.solid_volume;
    voxels_free(&voxels);
    return volume;
}

TEST(a_gap_in_a_plane_is_filled_with_the_plane) {
    enum { SIDE = 61 };
    static float heights[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            heights[y][x] = hypot(x - 28, y - 33) < 20 ? NAN : 1000 + 0.5 * x - 0.25 * y;
        }
    }
    assert_true(gaps_fill(*heights, SIDE, SIDE));
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            assert_near(heights[y][x], 1000 + 0.5 * x - 0.25 * y, 0.15);
        }
    }
}

TEST(a_zero_is_suspect_in_the_mountains_but_not_at_the_shore) {
    const Suspect suspect = gaps_suspect((const float[]){1733, 0, 2500, 0, 3628}, 5, 1);
    assert_true(suspect.value == 0 && suspect.count == 2);
    assert_int_equal(gaps_suspect((const float[]){0, 0, 12, 900}, 4, 1).count, 0);
    assert_int_equal(gaps_suspect((const float[]){0, 0, 0, 0}, 4, 1).count, 0);
    assert_near(gaps_suspect((const float[]){0, 3, -9999, 4}, 4, 1).value, -9999, 0);
    assert_near(gaps_suspect((const float[]){0, 3, -3e38F, 4}, 4, 1).count, 1, 0);
}

TEST(the_bounds_of_a_turned_field_stay_on_it) {
    static float heights[100];
    const Transform turned = transform_from_pose(vec3(0, 0, 0), vec3(0, 0, 45), vec3(1, 1, 1));
    const Bounds bounds =
        height_field_bounds(&(HeightField){10, 10, heights, turned, transform_invert(&turned)});
    assert_near(bounds.high.x - bounds.low.x, 10 / sqrt(2), 1e-9);
}

/* Walls of 8 x 6 x 3 m and a flat roof, with no floor, and a gap `door` wide in the south wall. */
static Mesh shed(double door) {
    Mesh mesh = {0};
    const Vec3 feet[] = {
        vec3(10 + door / 2, 7, 0), vec3(14, 7, 0), vec3(14, 13, 0), vec3(6, 13, 0), vec3(6, 7, 0),
        vec3(10 - door / 2, 7, 0)};
    const Vec3 up = vec3(0, 0, 3);
    for (size_t index = 1; index < COUNT_OF(feet); index++) {
        add_quad(&mesh, feet[index - 1], feet[index], vec3_add(feet[index], up),
                 vec3_add(feet[index - 1], up));
    }
    add_quad(&mesh, vec3(6, 7, 3), vec3(14, 7, 3), vec3(14, 13, 3), vec3(6, 13, 3));
    mesh_paint(&mesh, grey);
    return mesh;
}

TEST(a_doorway_is_shut_but_an_open_front_is_not) {
    Mesh mesh = shed(1);
    assert_below(solid_volume(&mesh), 10);
    const double area = openings_shut(&mesh, grey);
    assert_near(area, 3, 0.7);
    assert_near(solid_volume(&mesh), 8 * 6 * 3, 2);
    mesh_free(&mesh);
    for (int door = 0; door <= 3; door += 3) {
        mesh = shed(door);
        assert_near(openings_shut(&mesh, grey), 0, 0);
        mesh_free(&mesh);
    }
}

TEST(a_sloping_sheet_is_ground_and_is_solid_beneath) {
    Mesh mesh = {0};
    add_quad(&mesh, vec3(2, 2, 0), vec3(18, 2, 2), vec3(18, 18, 2), vec3(2, 18, 0));
    mesh_paint(&mesh, grey);
    assert_true(mesh_is_ground(&mesh));
    skirt_add_rim(&mesh);
    assert_near(solid_volume(&mesh), 16 * 16, 5);
    mesh_free(&mesh);
}

TEST(a_hall_a_canopy_and_a_hamlet_are_not_ground) {
    Mesh meshes[3] = {{0}};
    add_box(&meshes[0], vec3(0, 0, 0), vec3(0, 0, 20), vec3(100, 60, 8));
    add_box(&meshes[1], vec3(0, 0, 4), vec3(0, 0, 0), vec3(30, 20, 0.3));
    add_box(&meshes[1], vec3(0, 0, 0), vec3(0, 0, 0), vec3(1, 1, 4));
    for (int house = 0; house < 4; house++) {
        add_box(&meshes[2], vec3(40 * (house & 1), 20 * (house & 2), 0), vec3(0, 0, 0),
                vec3(8, 8, 5));
    }
    for (size_t index = 0; index < COUNT_OF(meshes); index++) {
        assert_false(mesh_is_ground(&meshes[index]));
        mesh_free(&meshes[index]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_in_a_plane_is_filled_with_the_plane),
        cmocka_unit_test(a_zero_is_suspect_in_the_mountains_but_not_at_the_shore),
        cmocka_unit_test(the_bounds_of_a_turned_field_stay_on_it),
        cmocka_unit_test(a_doorway_is_shut_but_an_open_front_is_not),
        cmocka_unit_test(a_sloping_sheet_is_ground_and_is_solid_beneath),
        cmocka_unit_test(a_hall_a_canopy_and_a_hamlet_are_not_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
