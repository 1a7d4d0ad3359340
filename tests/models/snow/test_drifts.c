#include "support/world.h"

#define FIELD "{'domain': {'size': [40, 8], 'cell': 0.5}, "

static double mean_depth(World *sim, int first, int end) {
    double sum = 0;
    for (int x = first; x < end; x++) {
        sum += world_depth(sim, x, 0, 0);
    }
    return sum / (end - first);
}

static double flux_out(World *sim) {
    return world_measure(sim).ledger.left_kg / sim->info->cell / sim->info->storm_seconds;
}

TEST(without_supply_a_field_wears_from_its_upwind_end_and_only_as_far_as_it_has_snow) {
    World *sim = world_make(FIELD "'time': {'duration': '3h'}, 'wind': {'speed': 12},"
                                  "'snow': {'depth': 0.08, 'supply': 0}}");
    world_run_to_end(sim);
    assert_near(mean_depth(sim, 0, 6), 0, 0);
    assert_below(0.03, mean_depth(sim, 74, 80));
    assert_near(world_measure(sim).ledger.blown_in_kg, 0, 0);
    world_assert_ledger_closes(sim);
    world_free(sim);
}

TEST(no_more_blows_in_than_the_fetch_has) {
    const double depths[] = {0, 0.001};
    for (size_t index = 0; index < COUNT_OF(depths); index++) {
        World *sim =
            world_make(FIELD "'time': {'duration': '2h'}, 'wind': {'speed': 12},"
                             "'snow': {'depth': %g, 'fetch': 1000}, 'features': {" UNCHANGING "}}",
                       depths[index]);
        world_run_to_end(sim);
        const double on_a_kilometre = depths[index] * 200 * 1000 * sim->info->cell;
        assert_near(world_measure(sim).ledger.blown_in_kg, 0.97 * on_a_kilometre,
                    0.03 * on_a_kilometre);
        world_free(sim);
    }
}

TEST(rough_ground_does_not_hand_its_stress_to_the_snow) {
    double fluxes[2];
    for (int rough = 0; rough < 2; rough++) {
        World *sim = world_make(FIELD "'time': {'duration': '1h'}, 'snow': {'depth': 0.5},"
                                      "'wind': {'speed': 12, 'roughness': %g}}",
                                rough ? 0.03 : 0.001);
        world_run_to_end(sim);
        fluxes[rough] = flux_out(sim);
        world_free(sim);
    }
    assert_near(fluxes[1], fluxes[0], 0.2 * fluxes[0]);
}

TEST(flakes_stay_under_a_full_stream_but_not_where_the_wind_can_take_more) {
    for (int supply = 0; supply < 2; supply++) {
        World *sim = world_make(FIELD "'time': {'duration': '6h'}, 'wind': {'speed': 12},"
                                      "'snow': {'fall': 2, 'supply': %d, 'density': 200}}",
                                supply);
        world_run_to_end(sim);
        assert_near(mean_depth(sim, 0, 80), supply * 0.06, 0.005);
        world_assert_ledger_closes(sim);
        world_free(sim);
    }
}

TEST(snow_that_blows_off_an_edge_flies_and_lands_in_its_lee) {
    World *sim = world_make(FIELD "'time': {'duration': '1h'}, 'wind': {'speed': 10},"
                                  "'snow': {'supply': 1},"
                                  "'entities': [{'box': {'size': [20, 4, 2]}}]}");
    world_run_to_end(sim);
    const flurry_ledger ledger = world_measure(sim).ledger;
    assert_below(0.5 * ledger.blown_in_kg, ledger.settled_kg);
    assert_below(0.01, mean_depth(sim, 22, 44));
    assert_int_equal(flurry_sim_set_feature(sim, "erosion", false, NULL), FLURRY_OK);
    world_advance(sim, 600);
    assert_below(world_measure(sim).ledger.airborne_kg, 0.01 * ledger.airborne_kg);
    world_assert_ledger_closes(sim);
    world_free(sim);
}

TEST(an_automatic_acceleration_waits_for_the_wind_and_then_keeps_the_bed_slow) {
    World *sim = world_make(
        FIELD "'wind': {'speed': 10}, 'snow': {'supply': 1},"
              "'entities': [{'position': [15, 0, 0], 'fence': {'length': 4, 'height': 2}}]}");
    assert_int_equal(sim->info->convergence, FLURRY_CONVERGED);
    assert_false(sim->info->spinning_up);
    for (int step = 0; step < 300; step++) {
        world_advance(sim, 1);
        assert_below(level_of(sim)->snow.snowpack.movement, 0.01);
    }
    assert_below(50, sim->info->acceleration);
    world_free(sim);
}

TEST(a_laminar_spin_up_ends_before_the_storm_speeds_up) {
    World *sim = world_make(
        "{'domain': {'size': [16, 8], 'cell': 1}, 'wind': {'speed': 8, 'turbulence': 'none'},"
        "'snow': {'fall': 1}}");
    assert_true(sim->info->spinning_up);
    while (sim->info->spinning_up && sim->info->steps < 5000) {
        assert_near(sim->info->acceleration, 1, 0);
        world_advance(sim, 1);
    }
    world_advance(sim, 100);
    assert_true(!sim->info->spinning_up && sim->info->acceleration > 1);
    world_free(sim);
}

/* Amounts are unsigned, so one that went below zero would show as more than a voxel holds. */
TEST(a_wall_along_the_wind_keeps_no_strip_of_snow_at_its_foot) {
    World *sim =
        world_make("{'domain': {'size': [28, 16, 10], 'cell': 1}, 'time': {'duration': '6h'},"
                   "'wind': {'speed': 10}, 'snow': {'fall': 2},"
                   "'entities': [{'position': [14, 8, 0], 'box': {'size': [14, 2, 5]}}]}");
    world_run_to_end(sim);
    const double open = world_depth(sim, 16, 14, 0);
    assert_below(0.04, open);
    for (int x = 8; x <= 14; x++) {
        assert_below(world_depth(sim, x, 9, 0), 0.25 * open);
    }
    world_free(sim);
}

TEST(no_amount_goes_negative_at_any_acceleration_or_when_walls_come_and_go) {
    const double accelerations[] = {1, 1e3, 1e6};
    for (size_t index = 0; index < COUNT_OF(accelerations); index++) {
        World *sim = world_make(FIELD "'time': {'acceleration': %g}, 'wind': {'speed': 14},"
                                      "'snow': {'depth': 0.02, 'fall': 0.01, 'supply': 0.3}}",
                                accelerations[index]);
        for (int round = 0; round < 6; round++) {
            world_splat(sim, (flurry_splat){.position = {20, 0, round % 4},
                                            .radius = 1.5,
                                            .wall = round % 3 == 2 ? -1 : 1});
            world_splat(sim, (flurry_splat){.position = {6 * round, 0, 0},
                                            .radius = 2,
                                            .snow = round % 2 ? -1 : 1});
            world_advance(sim, 30);
            uint32_t *amounts = world_gather(
                sim, *field_buffers(level_find_field(level_of(sim), "snow")), CELL_CENTRED);
            for (size_t cell = 0; cell < cell_count(sim->info->cells); cell++) {
                assert_in_range(amounts[cell], 0, FULL_VOXEL);
            }
            free(amounts);
            world_assert_ledger_closes(sim);
        }
        world_free(sim);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            without_supply_a_field_wears_from_its_upwind_end_and_only_as_far_as_it_has_snow),
        cmocka_unit_test(no_more_blows_in_than_the_fetch_has),
        cmocka_unit_test(rough_ground_does_not_hand_its_stress_to_the_snow),
        cmocka_unit_test(flakes_stay_under_a_full_stream_but_not_where_the_wind_can_take_more),
        cmocka_unit_test(snow_that_blows_off_an_edge_flies_and_lands_in_its_lee),
        cmocka_unit_test(an_automatic_acceleration_waits_for_the_wind_and_then_keeps_the_bed_slow),
        cmocka_unit_test(a_laminar_spin_up_ends_before_the_storm_speeds_up),
        cmocka_unit_test(a_wall_along_the_wind_keeps_no_strip_of_snow_at_its_foot),
        cmocka_unit_test(no_amount_goes_negative_at_any_acceleration_or_when_walls_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
