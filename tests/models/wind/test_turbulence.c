#include "air.h"

static double wall_friction(World *sim, int x, int z) {
    const TurbulenceModel *turbulence = &level_of(sim)->wind.turbulence;
    wall_function_apply(&turbulence->walls, turbulence->energy, NULL, 1e-6);
    return sqrt(world_peek(sim, turbulence->grid->scratch[WALL_STRESS], x, 0, z));
}

TEST(level_ground_keeps_the_log_law_wherever_it_cuts_the_cells) {
    const double grounds[] = {1, 1.3, 1.6, 1.85};
    for (size_t index = 0; index < COUNT_OF(grounds); index++) {
        const double ground = grounds[index];
        World *sim =
            world_make("{'domain': {'size': [100, 24], 'cell': 1}, 'time': {'duration': 40},"
                       "'wind': {'speed': 10}, 'entities': [{'position': [50, 0, -1],"
                       "'box': {'size': [200, 10, %f]}}]}",
                       ground + 1);
        world_run_to_end(sim);
        for (int height = 2; height < 20; height *= 2) {
            assert_near(world_wind_at(sim, 95, 0, ground + height).x / log_profile(height, 0.001),
                        1, 0.01);
        }
        const double friction = KARMAN * 10 / log1p(10 / 0.001);
        assert_near(wall_friction(sim, 95, 1) / friction, 1, 0.02);
        assert_near(world_peek(sim, level_of(sim)->wind.turbulence.energy, 95, 0, 8) * ROOT_C_MU /
                        pow(friction, 2),
                    1, 0.05);
        world_free(sim);
    }
}

TEST(the_sky_alone_drives_an_endless_plain_to_the_log_law) {
    World *sim =
        world_make("{'domain': {'size': [4, 10], 'cell': 1, 'boundaries': {'x_min': 'periodic',"
                   "'x_max': 'periodic'}}, 'time': {'duration': 400},"
                   "'wind': {'speed': 10, 'roughness': 0.03, 'initial': 'still'}}");
    assert_near(world_wind_at(sim, 2, 0, 4.5).x, 0, 0);
    world_run_to_end(sim);
    assert_near(world_wind_at(sim, 2, 0, 1.5).x / log_profile(1.5, 0.03), 1, 0.03);
    assert_near(world_wind_at(sim, 2, 0, 4.5).x / log_profile(4.5, 0.03), 1, 0.03);
    world_free(sim);
}

TEST(between_a_sliding_wall_and_a_still_one_the_middle_moves_at_half_speed) {
    World *sim =
        world_make("{'domain': {'size': [4, 10], 'cell': 1, 'boundaries': {'x_min': 'periodic',"
                   "'x_max': 'periodic', 'z_max': {'wall': [10, 0, 0]}}},"
                   "'time': {'duration': 600}, 'wind': {'roughness': 0.03}}");
    world_run_to_end(sim);
    assert_near(world_wind_at(sim, 2, 0, 5).x, 5, 0.05);
    assert_near(world_wind_at(sim, 2, 0, 0.5).x + world_wind_at(sim, 2, 0, 9.5).x, 10, 0.1);
    /* Mixing leaves most of the shear at the walls; laminar flow would have 0.5 here. */
    assert_below(2, world_wind_at(sim, 2, 0, 0.5).x);
    world_free(sim);
}

TEST(a_large_eddy_viscosity_does_not_shorten_the_step) {
    double steps[2];
    for (int modelled = 0; modelled < 2; modelled++) {
        World *sim = world_make("{'domain': {'size': [40, 200], 'cell': 1},"
                                "'wind': {'speed': 10, 'roughness': 0.1, 'turbulence': '%s'}}",
                                modelled ? "rans" : "none");
        world_advance(sim, 300);
        steps[modelled] = sim->info->step_length;
        if (modelled) {
            /* Explicit diffusion would need this to be under a quarter. */
            assert_below(3, world_peek(sim, level_of(sim)->wind.turbulence.viscosity, 20, 0, 150) *
                                steps[1]);
            assert_near(world_wind_at(sim, 35, 0, 150).x / log_profile(150, 0.1), 1, 0.005);
        }
        world_free(sim);
    }
    assert_below(0.95, steps[1] / steps[0]);
}

TEST(a_thin_roof_passes_no_stress) {
    /* The air beneath is shut in at its upwind end, and opens far downwind. */
    World *sim = world_make("{'domain': {'size': [100, 24], 'cell': 1}, 'time': {'duration': 20},"
                            "'wind': {'speed': 10, 'initial': 'still'}, 'entities': ["
                            "{'position': [50, 0, 4], 'box': {'size': [80, 10, 0.02]}},"
                            "{'position': [10, 0, 0], 'box': {'size': [0.02, 10, 4]}}]}");
    world_run_to_end(sim);
    assert_below(4, world_wind_at(sim, 60, 0, 4.5).x);
    assert_near(world_wind_at(sim, 60, 0, 3.5).x, 0, 0.1);
    world_free(sim);
}

static World *block(const char *wind) {
    return world_make("{'domain': {'origin': [-12, -12, 0], 'size': [24, 24, 12], 'cell': 1},"
                      "'wind': {'speed': 10, %s}, 'entities': [{'position': [5, 0.3, 0],"
                      "'rotation': [0, 0, 20], 'box': {'size': [5, 7, 4.6]}}]}",
                      wind);
}

static const char *const models[] = {"'turbulence': 'rans'", "'turbulence': 'les'",
                                     "'turbulence': 'rans', 'advection': 'maccormack'"};

/* The block stands so near the eastern side that its wake flows back in there. */
TEST(open_sides_stay_calm_while_the_wind_goes_round) {
    for (size_t model = 0; model < COUNT_OF(models); model++) {
        World *sim = block(models[model]);
        for (int from = 270; from > -90; from -= 15) {
            world_set(sim, "wind.from", from);
            world_advance(sim, from == 270 ? 200 : 30);
            assert_below(level_of(sim)->wind.step_control.speed, 40);
        }
        assert_near(vec3_length(world_wind_at(sim, 5, 0, 3)), 0, 0);
        world_free(sim);
    }
}

TEST(turbulence_stays_positive_under_violent_pushes) {
    World *sim = block(models[0]);
    push_violently(sim);
    assert_below(world_measure(sim).divergence, 1e-3);
    float *energy = world_gather(sim, level_of(sim)->wind.turbulence.energy, CELL_CENTRED);
    for (size_t index = 0; index < layout_cells(&level_of(sim)->grid.layout); index++) {
        assert_that(energy[index] >= 0 && energy[index] < 1e5, "k is %g", energy[index]);
    }
    free(energy);
    world_free(sim);
}

/* Ground of cells that are nearly full, each to its own height, under a wall's downwash. */
TEST(slivers_of_air_do_not_race) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        World *sim =
            world_make("{'domain': {'size': [24, 16, 12], 'cell': 1}, 'wind': {'speed': 10},"
                       "'entities': [{'position': [13, 8, 0], 'rotation': [0, 0, 20],"
                       "'box': {'size': [4, 8, 7]}}]}");
        uint64_t state = seed;
        for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
            uint8_t *open = world_gather(sim, level_of(sim)->grid.solid_open[axis], axis);
            for (size_t face = 0; face < grid_dense_count(&level_of(sim)->grid, axis) / 12;
                 face++) {
                const int left = (int)(open[face] * (0.6 * test_random(&state) - 0.2));
                open[face] = left < FACE_NARROWEST ? 0 : (uint8_t)left;
            }
            grid_scatter(&level_of(sim)->grid, level_of(sim)->grid.solid_open[axis], axis, open);
            free(open);
        }
        grid_open_to_solids(&level_of(sim)->grid);
        wind_request_reprojection(&level_of(sim)->wind);
        for (int round = 0; round < 40; round++) {
            world_advance(sim, 10);
            assert_below(level_of(sim)->wind.step_control.speed, 30);
        }
        world_free(sim);
    }
}

/* It is one cell wide, so its walls leave it no normal. */
TEST(a_slit_has_small_eddies_and_friction) {
    World *sim =
        world_make("{'domain': {'size': [60, 24], 'cell': 1}, 'wind': {'speed': 10},"
                   "'entities': [{'position': [30, 0, 1], 'box': {'size': [40, 10, 3]}}]}");
    world_advance(sim, 300);
    const double speed = world_wind_at(sim, 30, 0, 0.5).x;
    assert_below(1, speed);
    assert_near(wall_friction(sim, 30, 0) / speed, 0.08, 0.02);
    assert_below(world_peek(sim, level_of(sim)->wind.turbulence.viscosity, 30, 0, 0), 0.03 * speed);
    world_free(sim);
}

TEST(still_air_stays_still) {
    World *sim = world_make("{'domain': {'size': [24, 12], 'cell': 1},"
                            "'entities': [{'position': [9, 0, 0], 'sphere': {'radius': 3}}]}");
    world_advance(sim, 50);
    assert_near(level_of(sim)->wind.step_control.speed, 0, 0);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_ground_keeps_the_log_law_wherever_it_cuts_the_cells),
        cmocka_unit_test(the_sky_alone_drives_an_endless_plain_to_the_log_law),
        cmocka_unit_test(between_a_sliding_wall_and_a_still_one_the_middle_moves_at_half_speed),
        cmocka_unit_test(a_large_eddy_viscosity_does_not_shorten_the_step),
        cmocka_unit_test(a_thin_roof_passes_no_stress),
        cmocka_unit_test(open_sides_stay_calm_while_the_wind_goes_round),
        cmocka_unit_test(turbulence_stays_positive_under_violent_pushes),
        cmocka_unit_test(slivers_of_air_do_not_race),
        cmocka_unit_test(a_slit_has_small_eddies_and_friction),
        cmocka_unit_test(still_air_stays_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
