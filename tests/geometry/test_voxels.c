#include "geometry/shapes.h"
#include "geometry/voxels/voxels.h"
#include "support/meshes.h"

static const Vec3 upright = {.at = {0, 0, 0}};

/* Cells of 1 m. Frees the mesh. */
static Voxels voxelise(Mesh *mesh, int x, int y, int z) {
    const VoxelShape shape = {
        .size = {x, y, z}, .cell = 1, .has_ground = true, .narrowest_face = 13};
    Voxels voxels;
    assert_that(voxels_make(&voxels, &shape, mesh), "out of memory");
    mesh_free(mesh);
    return voxels;
}

static void assert_volume(Mesh *mesh, int cells_y, double volume, double share) {
    Voxels voxels = voxelise(mesh, 48, cells_y, 48);
    assert_near(voxels.solid_volume, volume, share * volume);
    voxels_free(&voxels);
}

static int open_at(const Voxels *voxels, int axis, int x, int y, int z) {
    return voxels->open[axis][voxels_face(voxels, axis, (int[]){x, y, z})];
}

TEST(volumes_are_right_at_any_angle) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 8; trial++) {
        Mesh mesh = {0};
        const Vec3 turn = vec3(40 * test_random(&seed) - 20, trial * 3.0, 360 * test_random(&seed));
        add_box(&mesh, vec3(22 + test_random(&seed), 24, 12), turn, vec3(24, 16, 14));
        assert_volume(&mesh, 48, 24.0 * 16 * 14, 0.005);
    }
    Mesh mesh = {0};
    const Transform centre = transform_from_pose(vec3(24.3, 24, 20.1), upright, vec3(1, 1, 1));
    shape_add_sphere(&mesh, &centre, 16);
    assert_volume(&mesh, 48, 4 * PI / 3 * pow(16, 3), 0.005);
    shape_add_cylinder(&mesh, &centre, 8, 30, AXIS_X);
    assert_volume(&mesh, 48, PI * 64 * 30, 0.005);
}

TEST(a_section_is_the_plane_through_the_middle) {
    Mesh mesh = {0};
    const Transform centre = transform_from_pose(vec3(24, 6.5, 20), upright, vec3(1, 1, 1));
    shape_add_sphere(&mesh, &centre, 10);
    assert_volume(&mesh, 1, PI * 64, 0.01);
}

TEST(open_inverted_and_overlapping_parts_are_solid_all_the_same) {
    Mesh mesh = {0};
    add_box(&mesh, vec3(20, 20, 0), upright, vec3(10, 10, 10));
    add_box(&mesh, vec3(25, 20, 0), upright, vec3(10, 10, 10));
    size_t kept = 0;
    for (size_t index = 0; index < mesh.triangle_count; index++) {
        const uint32_t *corners = mesh.triangles[index];
        const uint32_t flipped[] = {corners[0], corners[1 + index % 2], corners[2 - index % 2]};
        if (mesh_corner(&mesh, index, 1).z + mesh_corner(&mesh, index, 2).z > 0) {
            memcpy(mesh.triangles[kept++], flipped, sizeof flipped);
        }
    }
    assert_true(kept < mesh.triangle_count);
    mesh.triangle_count = kept;
    assert_volume(&mesh, 48, 1500, 0.001);
}

TEST(a_slit_does_not_let_the_air_in) {
    Mesh mesh = {0};
    const Vec3 corners[] = {vec3(10, 10, 0), vec3(20, 10, 0), vec3(20, 20, 0), vec3(10, 20, 0)};
    for (int side = 0; side < 4; side++) {
        const Vec3 a = corners[side];
        const Vec3 b = corners[(side + 1) % 4];
        add_quad(&mesh, a, b, vec3(b.x, b.y, 8), vec3(a.x, a.y, 8));
    }
    add_quad(&mesh, vec3(10, 10, 8), vec3(15.25, 10, 8), vec3(15.25, 20, 8), vec3(10, 20, 8));
    add_quad(&mesh, vec3(15.35, 10, 8), vec3(20, 10, 8), vec3(20, 20, 8), vec3(15.35, 20, 8));
    assert_volume(&mesh, 48, 800, 0.001);
}

TEST(solids_may_reach_past_the_top) {
    Mesh mesh = {0};
    add_box(&mesh, vec3(24, 24, 0), upright, vec3(40, 40, 100));
    assert_volume(&mesh, 48, 40.0 * 40 * 48, 0.001);
    add_box(&mesh, vec3(24, 24, 40), upright, vec3(100, 100, 20));
    assert_volume(&mesh, 48, 48.0 * 48 * 8, 0.001);
}

/* Whether open faces below the height of the walls lead from the first cell to the last. */
static bool connects(const Voxels *voxels, int height) {
    enum { SIDE = 16 };
    bool reached[SIDE][SIDE][SIDE] = {{{true}}};
    for (int round = 0; round < 3 * SIDE; round++) {
        for (int c[3] = {0}; c[2] < height; cell_next(voxels->shape.size, c)) {
            for (int axis = 0; axis < AXIS_COUNT; axis++) {
                if (c[axis] > 0 && open_at(voxels, axis, c[0], c[1], c[2])) {
                    bool *low =
                        &reached[c[0] - (axis == 0)][c[1] - (axis == 1)][c[2] - (axis == 2)];
                    *low = reached[c[0]][c[1]][c[2]] = *low || reached[c[0]][c[1]][c[2]];
                }
            }
        }
    }
    return reached[SIDE - 1][SIDE - 1][0];
}

TEST(a_sheet_of_any_bearing_leaks_nowhere) {
    for (int bearing = 0; bearing <= 90; bearing += 9) {
        const Vec3 along = vec3(40 * cos_degrees(bearing), -40 * sin_degrees(bearing), 0);
        const Vec3 a = vec3_add(vec3(8.5, 8.5, -1), along);
        const Vec3 b = vec3_subtract(vec3(8.5, 8.5, -1), along);
        Mesh mesh = {0};
        add_quad(&mesh, a, b, vec3(b.x, b.y, 10), vec3(a.x, a.y, 10));
        Voxels voxels = voxelise(&mesh, 16, 16, 16);
        assert_false(connects(&voxels, 10));
        assert_true(connects(&voxels, 12));
        assert_below(voxels.solid_volume, 0.01);
        voxels_free(&voxels);
    }
}

TEST(a_slope_is_not_a_staircase) {
    Mesh mesh = {0};
    add_quad(&mesh, vec3(-5, -5, 1), vec3(25, -5, 7), vec3(25, 9, 7), vec3(-5, 9, 1));
    Voxels voxels = voxelise(&mesh, 20, 4, 10);
    for (int x = 0; x < 20; x++) {
        double air = 0;
        for (int z = 0; z < 10; z++) {
            air += open_at(&voxels, AXIS_X, x, 1, z) / 255.0;
        }
        assert_near(air, 10 - (2 + 0.2 * x), 0.11);
        const size_t *first = &voxels.first_floor[voxels_column(&voxels, x, 1)];
        assert_int_equal(first[1] - first[0], 1);
        assert_near(voxels.floors[first[0]].height, 2 + 0.2 * (x + 0.5), 0.002);
    }
    voxels_free(&voxels);
}

TEST(a_thin_roof_is_a_floor_above_the_ground) {
    Mesh mesh = {0};
    add_box(&mesh, vec3(8, 8, 5.3), upright, vec3(6, 6, 0.02));
    Voxels voxels = voxelise(&mesh, 16, 16, 10);
    const size_t *first = &voxels.first_floor[voxels_column(&voxels, 10, 8)];
    assert_int_equal(first[1] - first[0], 2);
    const Floor *roof = &voxels.floors[first[0] + 1];
    assert_near(roof->height, 5.32, 0.002);
    assert_near(roof->rims[EAST][AXIS_X], 11, 0.1);
    assert_true(roof->beside[EAST] < 0 && roof->beside[WEST] >= 0);
    assert_int_equal(open_at(&voxels, AXIS_Z, 8, 8, 5), 0);
    voxels_free(&voxels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(volumes_are_right_at_any_angle),
        cmocka_unit_test(a_section_is_the_plane_through_the_middle),
        cmocka_unit_test(open_inverted_and_overlapping_parts_are_solid_all_the_same),
        cmocka_unit_test(a_slit_does_not_let_the_air_in),
        cmocka_unit_test(solids_may_reach_past_the_top),
        cmocka_unit_test(a_sheet_of_any_bearing_leaks_nowhere),
        cmocka_unit_test(a_slope_is_not_a_staircase),
        cmocka_unit_test(a_thin_roof_is_a_floor_above_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
