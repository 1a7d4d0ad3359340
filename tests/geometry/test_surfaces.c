#include "geometry/snow_mesh.h"
#include "support/meshes.h"

enum { X = 11, Y = 7, LEVELS = 9 };

/* Every column has as many runs, some of them empty. */
typedef struct Field {
    size_t first_run[X * Y + 1];
    Run runs[X * Y * LEVELS];
} Field;

static void midpoints(const void *context, const Edges *edges, float (*positions)[3]) {
    (void)context;
    const int column = (int)edges->run / LEVELS;
    const int row = column / X;
    for (int level = edges->levels.low; level <= edges->levels.high; level++) {
        Vec3 point = vec3(column % X, row, level);
        point.at[edges->axis] += 0.5 * edges->direction;
        vec3_to_floats(point, *positions++);
    }
}

static void fill_at_random(Field *field, double share, uint64_t *seed) {
    for (size_t column = 0; column < (size_t)X * Y; column++) {
        Run *runs = field->runs + column * LEVELS;
        Run *growing = NULL;
        for (int level = 0; level < LEVELS; level++) {
            runs[level] = (Run){level, level - 1};
            growing = test_random(seed) >= share ? NULL : growing ? growing : &runs[level];
            if (growing) {
                growing->high = level;
            }
        }
        field->first_run[column + 1] = (column + 1) * LEVELS;
    }
}

TEST(random_fields_give_closed_meshes_wound_outwards) {
    uint64_t seed = 2;
    Field field = {0};
    const Nodes nodes = {{X, Y}, field.first_run, field.runs, midpoints, NULL};
    Contour contour = {0};
    for (int trial = 1; trial < 100; trial++) {
        fill_at_random(&field, trial / 100.0, &seed);
        marching_cubes(&contour, &nodes, NULL, NULL);
        assert_closed(&contour.mesh);
        assert_below(0, mesh_volume(&contour.mesh));
    }
    contour_free(&contour);
}

typedef struct Site {
    Voxels voxels;
    SnowMesh snow;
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
    assert_that(snow_mesh_fit(&site.snow, site.voxels.floor_count), "out of memory");
    mesh_free(&solids);
    return site;
}

/* Returns the volume stored. Depths are in metres, on a share of the floors. */
static double site_cover(Site *site, double least, double most, double share, uint64_t seed) {
    double sum = 0;
    for (size_t index = 0; index < site->voxels.floor_count; index++) {
        const double depth = test_random(&seed) < share ? lerp(least, most, test_random(&seed)) : 0;
        site->snow.depths[index] = (float)(depth / 0.5);
        sum += depth * 0.25;
    }
    snow_mesh_make(&site->snow, &site->voxels, NULL);
    assert_closed(&site->snow.contour.mesh);
    return sum;
}

static void site_free(Site *site) {
    voxels_free(&site->voxels);
    snow_mesh_free(&site->snow);
}

TEST(no_snow_gives_no_triangle) {
    Site site = site_make(24, true);
    site_cover(&site, 0, 0, 1, 0);
    assert_int_equal(site.snow.contour.mesh.triangle_count, 0);
    site_free(&site);
}

TEST(two_centimetres_show_above_ground_and_roofs) {
    Site site = site_make(24, true);
    site_cover(&site, 0.02, 0.02, 1, 0);
    const double places[][3] = {{1, 11, 0}, {5, 5, 3}, {12, 3, 0.4}, {11, 8, 4 + 0.05 / 0.866}};
    for (size_t index = 0; index < COUNT_OF(places); index++) {
        const Vec3 sky = vec3(places[index][0] + 1e-4, places[index][1] + 2e-4, 8);
        const double top = 8 - mesh_cast_ray(&site.snow.contour.mesh, sky, vec3(0, 0, -1), 0, 100);
        assert_near(top, places[index][2] + 0.02, 0.002);
    }
    site_free(&site);
}

TEST(snow_under_a_canopy_does_not_show_beneath_it) {
    Site site = site_make(24, true);
    site_cover(&site, 0.3, 0.3, 1, 0);
    const double first_hit =
        mesh_cast_ray(&site.snow.contour.mesh, vec3(11.01, 8.02, 1), vec3(0, 0, 1), 0, 100);
    assert_below(4, 1 + first_hit);
    site_free(&site);
}

TEST(the_mesh_holds_the_stored_volume) {
    for (int variant = 0; variant < 3; variant++) {
        Site site = site_make(variant == 2 ? 1 : 24, variant == 1);
        const double deep = site_cover(&site, 1, 1.5, 1, 3);
        assert_near(mesh_volume(&site.snow.contour.mesh), deep, 0.05 * deep);
        const double even = site_cover(&site, 0.6, 0.6, 1, 3);
        assert_near(mesh_volume(&site.snow.contour.mesh), even, 0.05 * even);
        site_free(&site);
    }
}

TEST(random_patches_of_snow_give_closed_meshes) {
    Site site = site_make(24, true);
    for (int trial = 1; trial <= 20; trial++) {
        site_cover(&site, 0.001, trial * 0.15, trial % 4 * 0.3 + 0.1, (uint64_t)trial);
        assert_below(0, mesh_volume(&site.snow.contour.mesh));
    }
    site_free(&site);
}

static void assert_same(const Mesh *mesh, const Mesh *other) {
    assert_int_equal(mesh->vertex_count, other->vertex_count);
    assert_int_equal(mesh->triangle_count, other->triangle_count);
    const size_t vertex_bytes = mesh->vertex_count * sizeof *mesh->positions;
    assert_memory_equal(mesh->positions, other->positions, vertex_bytes);
    assert_memory_equal(mesh->normals, other->normals, vertex_bytes);
    assert_memory_equal(mesh->triangles, other->triangles,
                        mesh->triangle_count * sizeof *mesh->triangles);
}

TEST(an_update_gives_the_mesh_that_a_fresh_start_does) {
    for (int cells_y = 1; cells_y <= 24; cells_y += 23) {
        Site site = site_make(cells_y, true);
        const size_t count = site.voxels.floor_count;
        site_cover(&site, 0.1, 3, 0.8, 5);
        SnowMesh pair[2] = {0};
        assert_that(snow_mesh_fit(pair, count) && snow_mesh_fit(pair + 1, count), "out of memory");
        uint64_t seed = 7;
        for (int trial = 0; trial < 400; trial++) {
            for (int change = 0; change < trial % 4; change++) {
                const size_t floor = (size_t)(test_random(&seed) * (double)count);
                site.snow.depths[floor] = (float)fmax(8 * test_random(&seed) - 2, 0);
            }
            SnowMesh *updated = &pair[trial % 2];
            memcpy(updated->depths, site.snow.depths, count * sizeof *updated->depths);
            snow_mesh_make(updated, &site.voxels, &pair[1 - trial % 2]);
            snow_mesh_make(&site.snow, &site.voxels, NULL);
            assert_same(&updated->contour.mesh, &site.snow.contour.mesh);
        }
        snow_mesh_free(pair);
        snow_mesh_free(pair + 1);
        site_free(&site);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_fields_give_closed_meshes_wound_outwards),
        cmocka_unit_test(no_snow_gives_no_triangle),
        cmocka_unit_test(two_centimetres_show_above_ground_and_roofs),
        cmocka_unit_test(snow_under_a_canopy_does_not_show_beneath_it),
        cmocka_unit_test(the_mesh_holds_the_stored_volume),
        cmocka_unit_test(random_patches_of_snow_give_closed_meshes),
        cmocka_unit_test(an_update_gives_the_mesh_that_a_fresh_start_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
