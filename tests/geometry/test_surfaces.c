#include "geometry/blanket.h"
#include "geometry/marching_cubes.h"
#include "support/meshes.h"

static Vec3 midpoint(const void *context, const int node[AXIS_COUNT], int axis, int direction) {
    (void)context;
    Vec3 point = vec3(node[0], node[1], node[2]);
    point.at[axis] += 0.5 * direction;
    return point;
}

TEST(random_fields_give_closed_meshes_wound_outwards) {
    enum { X = 13, Y = 9, Z = 11 };
    const int size[] = {X, Y, Z};
    uint64_t seed = 2;
    for (int trial = 1; trial < 100; trial++) {
        uint8_t inside[X * Y * Z];
        for (int c[3] = {0}; c[2] < Z; cell_next(size, c)) {
            const bool border = c[0] % (X - 1) == 0 || c[1] % (Y - 1) == 0 || c[2] % (Z - 1) == 0;
            inside[cell_index(size, c)] = !border && test_random(&seed) < trial / 100.0;
        }
        Mesh mesh = {0};
        marching_cubes(inside, size, midpoint, NULL, &mesh);
        assert_closed(&mesh);
        assert_below(0, mesh_volume(&mesh));
        mesh_free(&mesh);
    }
}

typedef struct Site {
    Voxels voxels;
    float *depths;
    Mesh snow;
} Site;

/* Half-metre cells, with a turned house, a low step and a tilted canopy. */
static Site site_make(int cells_y, bool with_solids) {
    Mesh solids = {0};
    if (with_solids) {
        add_box(&solids, vec3(5, 5, 0), vec3(0, 0, 25), vec3(5, 4, 3));
        add_box(&solids, vec3(12, 3, 0), vec3(0, 0, 0), vec3(2, 2, 0.4));
        add_box(&solids, vec3(11, 8, 4), vec3(30, 0, 50), vec3(4, 4, 0.05));
    }
    const VoxelShape shape = {.size = {32, cells_y, 16}, .cell = 0.5, .has_ground = true};
    Site site = {0};
    assert_that(voxels_make(&site.voxels, &shape, &solids), "out of memory");
    site.depths = array_new(site.voxels.floor_count, sizeof *site.depths);
    assert_that(site.depths, "out of memory");
    mesh_free(&solids);
    return site;
}

/* Returns the volume stored. Depths are in metres, on a share of the floors. */
static double site_cover(Site *site, double least, double most, double share, uint64_t seed) {
    double sum = 0;
    for (size_t index = 0; index < site->voxels.floor_count; index++) {
        const double depth = test_random(&seed) < share ? lerp(least, most, test_random(&seed)) : 0;
        site->depths[index] = (float)(depth / 0.5);
        sum += depth * 0.25;
    }
    blanket_make(&site->voxels, site->depths, &site->snow);
    assert_closed(&site->snow);
    return sum;
}

static void site_free(Site *site) {
    voxels_free(&site->voxels);
    mesh_free(&site->snow);
    free(site->depths);
}

TEST(no_snow_gives_no_triangle) {
    Site site = site_make(24, true);
    site_cover(&site, 0, 0, 1, 0);
    assert_int_equal(site.snow.triangle_count, 0);
    site_free(&site);
}

TEST(two_centimetres_show_above_ground_and_roofs) {
    Site site = site_make(24, true);
    site_cover(&site, 0.02, 0.02, 1, 0);
    const double places[][3] = {{1, 11, 0}, {5, 5, 3}, {12, 3, 0.4}, {11, 8, 4 + 0.05 / 0.866}};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        const Vec3 sky = vec3(places[index][0] + 1e-4, places[index][1] + 2e-4, 8);
        const double top = 8 - mesh_cast_ray(&site.snow, sky, vec3(0, 0, -1), 0, 100);
        assert_near(top, places[index][2] + 0.02, 0.002);
    }
    site_free(&site);
}

TEST(snow_under_a_canopy_does_not_show_beneath_it) {
    Site site = site_make(24, true);
    site_cover(&site, 0.3, 0.3, 1, 0);
    const double first_hit = mesh_cast_ray(&site.snow, vec3(11.01, 8.02, 1), vec3(0, 0, 1), 0, 100);
    assert_below(4, 1 + first_hit);
    site_free(&site);
}

TEST(the_mesh_holds_the_stored_volume) {
    for (int variant = 0; variant < 3; variant++) {
        Site site = site_make(variant == 2 ? 1 : 24, variant == 1);
        const double deep = site_cover(&site, 1, 1.5, 1, 3);
        assert_near(mesh_volume(&site.snow), deep, 0.05 * deep);
        const double even = site_cover(&site, 0.6, 0.6, 1, 3);
        assert_near(mesh_volume(&site.snow), even, 0.05 * even);
        site_free(&site);
    }
}

TEST(random_patches_of_snow_give_closed_meshes) {
    Site site = site_make(24, true);
    for (int trial = 1; trial <= 20; trial++) {
        site_cover(&site, 0.001, trial * 0.15, trial % 4 * 0.3 + 0.1, (uint64_t)trial);
        assert_below(0, mesh_volume(&site.snow));
    }
    site_free(&site);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_fields_give_closed_meshes_wound_outwards),
        cmocka_unit_test(no_snow_gives_no_triangle),
        cmocka_unit_test(two_centimetres_show_above_ground_and_roofs),
        cmocka_unit_test(snow_under_a_canopy_does_not_show_beneath_it),
        cmocka_unit_test(the_mesh_holds_the_stored_volume),
        cmocka_unit_test(random_patches_of_snow_give_closed_meshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
