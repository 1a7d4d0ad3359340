#include "support/world.h"

#define SITE "{'domain': {'size': [24, 12, 8], 'cell': 0.5}, "
#define NO_DRIFTS "'features': {'erosion': false, 'avalanches': false, " UNCHANGING "}, "

static void paint(World *sim, Vec3 at, double radius, double depth) {
    world_splat(sim, (flurry_splat){.position = {XYZ(at.at)}, .radius = radius, .snow = depth});
}

/* Each third within 2 % of the depth, and the columns' standard deviation under 5 % of it. */
static void assert_even_blanket(World *sim, double depth) {
    world_run_to_end(sim);
    const int *cells = sim->info->cells;
    const double columns = (double)cells[AXIS_X] * cells[AXIS_Y];
    double thirds[3] = {0};
    double squares = 0;
    for (int y = 0; y < cells[AXIS_Y]; y++) {
        for (int x = 0; x < cells[AXIS_X]; x++) {
            const double share = world_depth(sim, x, y, 0) / depth;
            thirds[3 * x / cells[AXIS_X]] += 3 * share / columns;
            squares += (share - 1) * (share - 1) / columns;
        }
    }
    print_message("wind %g, acceleration %g: thirds %.4f %.4f %.4f, scatter %.4f\n",
                  sim->info->wind_speed, sim->info->acceleration, XYZ(thirds), sqrt(squares));
    for (int third = 0; third < 3; third++) {
        assert_near(thirds[third], 1, 0.02);
    }
    assert_below(sqrt(squares), 0.05);
    world_assert_ledger_closes(sim);
    world_free(sim);
}

TEST(flat_ground_gets_what_fell_whatever_the_wind_and_the_acceleration) {
    const char *const winds[] = {"0", "2", "3, \"from\": 215"};
    const char *const accelerations[] = {"\"auto\"", "100", "1000", "10000"};
    for (size_t index = 0; index < COUNT_OF(winds) * COUNT_OF(accelerations); index++) {
        if (!test_is_deep() && index % 5 != 1) {
            continue;
        }
        assert_even_blanket(
            world_make(SITE "'time': {'duration': '6h', 'acceleration': %s},"
                            "'wind': {'speed': %s}, 'snow': {'density': 200, 'fall': 2}}",
                       accelerations[index / COUNT_OF(winds)], winds[index % COUNT_OF(winds)]),
            0.06);
    }
}

TEST(so_do_short_storms_deep_ones_sections_and_periodic_sites) {
    assert_even_blanket(
        world_make(
            SITE
            "'time': {'duration': 30}, 'wind': {'speed': 2}, 'snow': {'density': 200, 'fall': 2}}"),
        2.0 / 120 / 200);
    assert_even_blanket(world_make(SITE "'time': {'duration': '2d'}, 'wind': {'speed': 2},"
                                        "'snow': {'fall': 3, 'density': 100}}"),
                        1.44);
    assert_even_blanket(world_make("{'domain': {'size': [48, 8], 'cell': 0.25},"
                                   "'time': {'duration': '6h'}, 'wind': {'speed': 2}, 'snow': "
                                   "{'density': 200, 'fall': 2}}"),
                        0.06);
    assert_even_blanket(
        world_make("{'domain': {'size': [24, 12, 8], 'cell': 0.5, 'boundaries':"
                   "{'x_min': 'periodic', 'x_max': 'periodic', 'y_min': 'wall', 'y_max': 'slip'}},"
                   "'time': {'duration': '6h'}, 'wind': {'speed': 2}, 'snow': {'density': 200, "
                   "'fall': 2}}"),
        0.06);
}

TEST(the_ledger_closes_with_everything_going_on) {
    World *sim =
        world_make(SITE "'wind': {'speed': 8, 'from': 250, 'confinement': 0.2},"
                        "'snow': {'density': 200, 'fall': 5, 'depth': 0.1, 'neighbours': 'moore'},"
                        "'entities': [{'position': [8, 6, 2], 'sphere': {'radius': 2.5}}]}");
    for (int round = 0; round < 6; round++) {
        paint(sim, vec3(3 * round, 6, 1), 1.5, 5);
        assert_int_equal(flurry_sim_set_feature(sim, "snowfall", round != 2, NULL), FLURRY_OK);
        world_advance(sim, 40);
        world_assert_ledger_closes(sim);
    }
    const flurry_ledger ledger = world_measure(sim).ledger;
    assert_true(ledger.fallen_kg > 0 && ledger.blown_in_kg > 0 && ledger.painted_kg > 0 &&
                ledger.left_kg > 0);
    world_free(sim);
}

TEST(a_thin_roof_keeps_the_snow_off_the_ground) {
    World *sim = world_make(SITE "'time': {'duration': '6h'}, 'snow': {'density': 200, 'fall': 2},"
                                 "'entities': [{'position': [12, 6, 4], 'rotation': [25, 0, 30], "
                                 "'box': {'size': [8, 7, 0.01]}}]}");
    world_run_to_end(sim);
    assert_near(world_depth(sim, 24, 12, 0), 0, 0);
    assert_near(world_depth(sim, 24, 12, 1), 0.06, 0.003);
    assert_near(world_depth(sim, 2, 2, 0), 0.06, 0.003);
    world_free(sim);
}

/* Three thin walls and a lid, with their back to the wind, and a fourth wall that stops short. */
TEST(thin_walls_stop_flakes) {
    World *sim =
        world_make(SITE NO_DRIFTS
                   "'time': {'duration': '1h', 'acceleration': 200},"
                   "'wind': {'speed': 6}, 'snow': {'density': 200, 'fall': 2},"
                   "'entities': [{'name': 'hut', 'position': [10.1, 6, 0], 'rotation': [0, 0, 17]},"
                   "{'parent': 'hut', 'position': [-4, 0, 0], 'box': {'size': [0.02, 4, 3.1]}},"
                   "{'parent': 'hut', 'position': [4, -0.7, 0], 'box': {'size': [0.02, 2.6, 3.1]}},"
                   "{'parent': 'hut', 'position': [0, -2, 0], 'box': {'size': [8, 0.02, 3.1]}},"
                   "{'parent': 'hut', 'position': [0, 2, 0], 'box': {'size': [8, 0.02, 3.1]}},"
                   "{'parent': 'hut', 'position': [0, 0, 3.1], 'box': {'size': [8, 4, 0.02]}}]}");
    world_run_to_end(sim);
    for (int x = 14; x < 19; x++) {
        assert_near(world_depth(sim, x, 10, 0), 0, 0);
    }
    assert_below(0.004, world_depth(sim, 22, 12, 1));
    world_free(sim);
}

TEST(snow_without_support_drops_and_what_overfills_spills_upwards) {
    World *sim = world_make(SITE NO_DRIFTS "'snow': {}}");
    paint(sim, vec3(10.25, 6.25, 6), 1, 1.25);
    world_advance(sim, 1);
    uint32_t *amounts =
        world_gather(sim, *field_buffers(level_find_field(level_of(sim), "snow")), CELL_CENTRED);
    const double expected[] = {1, 1, 0.5, 0};
    for (int z = 0; z < sim->info->cells[AXIS_Z]; z++) {
        assert_near(amounts[cell_index(sim->info->cells, (int[]){20, 12, z})],
                    expected[min_int(z, 3)] * FULL_VOXEL, 64);
    }
    assert_near(world_measure(sim).ledger.painted_kg, PI * 1.25 * 200, 0.01 * PI * 250);
    free(amounts);
    world_free(sim);
}

/* Those that are not obstacles themselves. */
static int count_active(World *sim) {
    const flurry_frame *frame = world_frame(sim, FLURRY_FRAME_EXACT);
    int count = 0;
    for (size_t index = 0; index < frame->voxel_count; index++) {
        count += frame->voxels[4 * index + 3] > 0;
    }
    return count;
}

TEST(voxels_that_touch_an_obstacle_are_active) {
    enum { GROUND = 48 * 24 };
    for (int moore = 0; moore < 2; moore++) {
        World *sim = world_make(
            SITE "'features': {'active_voxels': true, 'avalanches': false, " UNCHANGING
                 "}, 'snow': {'neighbours': '%s'},"
                 "'entities': [{'position': [5.25, 5.25, 4], 'box': {'size': [0.5, 0.5, 0.5]}}]}",
            moore ? "moore" : "von_neumann");
        const int round_the_box = moore ? 26 : 6;
        assert_int_equal(count_active(sim), GROUND + round_the_box);
        paint(sim, vec3(15.25, 5.25, 0), 0.1, 0.6);
        world_advance(sim, 1);

        assert_int_equal(count_active(sim), GROUND - 1 + round_the_box + (moore ? 9 : 1));
        world_free(sim);
    }
}

TEST(a_heap_turns_the_wind_unless_that_is_switched_off) {
    World *sim = world_make(SITE "'wind': {'speed': 5, 'profile': 'uniform'}, 'snow': {}}");
    paint(sim, vec3(10, 6, 0), 2, 3);
    for (int step = 0; step < 60; step++) {
        world_advance(sim, 1);
        assert_below(wind_divergence(&level_of(sim)->wind), 1e-3);
    }
    assert_near(world_wind_at(sim, 10, 6, 1).x, 0, 0);
    assert_below(1, world_wind_at(sim, 8, 6, 2).z);
    assert_int_equal(flurry_sim_set_feature(sim, "snow_blocks_wind", false, NULL), FLURRY_OK);
    for (int step = 0; step < 200; step++) {
        world_advance(sim, 1);
        assert_below(wind_divergence(&level_of(sim)->wind), 1e-3);
    }
    assert_near(world_wind_at(sim, 10, 6, 1).x, 5, 0.2);
    world_free(sim);
}

TEST(voxels_that_are_all_but_full_do_not_upset_the_wind) {
    World *sim = world_make(
        SITE "'wind': {'speed': 10}, 'time': {'acceleration': 100}, 'snow': {'density': 200, "
             "'fall': 1000},"
             "'entities': [{'position': [8, 6, 0], 'rotation': [0, 0, 30], 'box': {'size': [4, 4, "
             "3]}}]}");
    while (sim->info->wind_seconds < 20) {
        world_advance(sim, 1);
        assert_below(level_of(sim)->wind.step_control.speed, 60);
    }
    world_free(sim);
}

TEST(snow_cannot_dam_the_wind) {
    World *sim = world_make("{'domain': {'size': [16, 6], 'cell': 0.25}, " NO_DRIFTS
                            "'wind': {'speed': 2}, 'snow': {}}");
    paint(sim, vec3(8, 0, 0), 1, 50);
    world_advance(sim, 300);
    assert_below(world_measure(sim).divergence, 1e-3);
    assert_near(world_depth(sim, 32, 0, 0), 5.75, 1e-6);
    world_assert_ledger_closes(sim);
    world_free(sim);
}

TEST(flakes_fall_out_of_an_open_bottom) {
    World *sim =
        world_make("{'domain': {'size': [24, 12, 8], 'cell': 0.5, 'boundaries': {'z_min': 'open'}},"
                   "'snow': {'density': 200, 'fall': 2}}");
    world_advance(sim, 50);
    const flurry_ledger ledger = world_measure(sim).ledger;
    assert_true(ledger.settled_kg == 0);
    assert_near(ledger.left_kg, ledger.fallen_kg, 0.01 * ledger.fallen_kg);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_ground_gets_what_fell_whatever_the_wind_and_the_acceleration),
        cmocka_unit_test(so_do_short_storms_deep_ones_sections_and_periodic_sites),
        cmocka_unit_test(the_ledger_closes_with_everything_going_on),
        cmocka_unit_test(a_thin_roof_keeps_the_snow_off_the_ground),
        cmocka_unit_test(thin_walls_stop_flakes),
        cmocka_unit_test(snow_without_support_drops_and_what_overfills_spills_upwards),
        cmocka_unit_test(voxels_that_touch_an_obstacle_are_active),
        cmocka_unit_test(a_heap_turns_the_wind_unless_that_is_switched_off),
        cmocka_unit_test(voxels_that_are_all_but_full_do_not_upset_the_wind),
        cmocka_unit_test(snow_cannot_dam_the_wind),
        cmocka_unit_test(flakes_fall_out_of_an_open_bottom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
