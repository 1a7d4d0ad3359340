#include "support/world.h"

#define NO_WIND "'wind': {'turbulence': 'none'}, 'features': {'snow_blocks_wind': false}, "
#define SITE "{'domain': {'size': [24, 12, 8], 'cell': 0.5}, " NO_WIND

static double degrees_of(double slope) {
    return atan(slope) * 180 / PI;
}

/* Over the middle half of the flank that runs from the apex by steps of (x, y). */
static double flank_angle(World *sim, int apex, int x, int y) {
    const double step = hypot(x, y) * sim->info->cell;
    int foot = 1;
    while (world_depth(sim, apex + foot * x, apex + foot * y, 0) > 0) {
        foot++;
    }
    const int near = foot / 4;
    const int far = 3 * foot / 4;
    return degrees_of((world_depth(sim, apex + near * x, apex + near * y, 0) -
                       world_depth(sim, apex + far * x, apex + far * y, 0)) /
                      ((far - near) * step));
}

TEST(a_tall_column_slumps_to_a_round_cone) {
    const int ways[][2] = {{1, 0}, {0, -1}, {1, 1}, {-1, 1}, {2, 1}};
    for (int repose = 25; repose <= 51; repose += 13) {
        World *sim = world_make("{'domain': {'size': [20.5, 20.5, 20], 'cell': 0.5}, " NO_WIND
                                "'snow': {'repose': %d}}",
                                repose);
        world_splat(sim, (flurry_splat){.position = {10.25, 10.25}, .radius = 1.5, .snow = 18});
        world_advance(sim, 150);
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            const double angle = flank_angle(sim, 20, ways[way][0], ways[way][1]);
            print_message("repose %d, towards %d, %d: %.1f\n", repose, ways[way][0], ways[way][1],
                          angle);
            assert_near(angle, repose, 3);
        }
        world_assert_ledger_closes(sim);
        world_free(sim);
    }
}

TEST(a_roof_sheds_its_snow_only_if_it_is_steeper_than_the_angle_of_repose) {
    const int pitches[] = {0, 33, 44, 62};
    for (size_t index = 0; index < COUNT_OF(pitches); index++) {
        World *sim =
            world_make(SITE "'snow': {'depth': 0.4}, 'entities': [{'position': [12, 6, 4.6],"
                            "'rotation': [%d, 0, 25], 'box': {'size': [6, 5, 0.1]}}]}",
                       pitches[index]);
        world_advance(sim, 100);
        assert_near(world_depth(sim, 24, 12, 1), pitches[index] < 38 ? 0.4 : 0, 1e-4);
        world_assert_ledger_closes(sim);
        assert_near(world_measure(sim).ledger.left_kg, 0, 0);
        world_free(sim);
    }
}

/* The last roof is one column wide, between a wall and a drop. */
TEST(an_even_blanket_stays_on_flat_roofs_whatever_the_steps_between_them) {
    const struct {
        double cell, depth, repose;
    } cases[] = {{1, 0.3, 38}, {0.25, 0.3, 20}, {0.5, 2.5, 38}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const double cell = cases[index].cell;
        World *sim = world_make("{'domain': {'size': [20, 3, 12], 'cell': %g}, " NO_WIND
                                "'snow': {'depth': %g, 'repose': %g}, 'entities': ["
                                "{'position': [2.1, 1, 0], 'box': {'size': [3, 2, 0.13]}},"
                                "{'position': [5.1, 1, 0], 'box': {'size': [3, 2, 0.5]}},"
                                "{'position': [8.1, 1, 0], 'box': {'size': [3, 2, 1.45]}},"
                                "{'position': [11.1, 1, 0], 'box': {'size': [3, 2, 2.9]}},"
                                "{'position': [14.3, 1, 0], 'box': {'size': [3.4, 2, 7]}},"
                                "{'position': [%g, 1, 0], 'box': {'size': [%g, 2, 3]}}]}",
                                cell, cases[index].depth, cases[index].repose, 16 + cell / 2, cell);
        world_advance(sim, 20);
        for (int x = 0; x < sim->info->cells[AXIS_X]; x++) {
            assert_near(world_depth(sim, x, (int)(1.5 / cell), 0), cases[index].depth, 1e-5);
        }
        world_free(sim);
    }
}

TEST(snow_falls_when_its_support_is_taken_away) {
    World *sim = world_make("{'domain': {'size': [16, 8], 'cell': 0.25}, 'snow': {}}");
    world_splat(sim, (flurry_splat){.position = {8, 0, 4}, .radius = 2, .wall = 1});
    world_advance(sim, 1);
    world_splat(sim, (flurry_splat){.position = {8.125, 0, 7}, .radius = 0.5, .snow = 0.2});
    world_advance(sim, 1);
    assert_near(world_depth(sim, 32, 0, 0), 0, 0);
    assert_near(world_depth(sim, 32, 0, 1), 0.2, 1e-3);
    world_splat(sim, (flurry_splat){.position = {8, 0, 4}, .radius = 3, .wall = -1});
    world_advance(sim, 1);
    assert_near(world_depth(sim, 32, 0, 0), 0.2, 1e-3);
    world_assert_ledger_closes(sim);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tall_column_slumps_to_a_round_cone),
        cmocka_unit_test(a_roof_sheds_its_snow_only_if_it_is_steeper_than_the_angle_of_repose),
        cmocka_unit_test(an_even_blanket_stays_on_flat_roofs_whatever_the_steps_between_them),
        cmocka_unit_test(snow_falls_when_its_support_is_taken_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
