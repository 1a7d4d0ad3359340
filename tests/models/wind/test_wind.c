#include "air.h"

static void assert_wind(Vec3 wind, double u, double v, double w, double tolerance) {
    assert_near(wind.x, u, tolerance);
    assert_near(wind.y, v, tolerance);
    assert_near(wind.z, w, tolerance);
}

TEST(an_empty_domain_keeps_the_profile_from_any_bearing) {
    const double bearings[] = {0, 90, 225, 268, 313};
    for (size_t index = 0; index < COUNT_OF(bearings); index++) {
        World *sim =
            world_make("{'domain': {'size': [24, 24, 12], 'cell': 1},"
                       "'wind': {'turbulence': 'none', 'speed': 10, 'from': %f, 'profile': '%s'}}",
                       bearings[index], index % 2 ? "uniform" : "log");
        world_advance(sim, 100);
        const double speed = index % 2 ? 10 : log_profile(2.5, 0.001);
        assert_wind(world_wind_at(sim, 15, 9, 2.5), -speed * sin_degrees(bearings[index]),
                    -speed * cos_degrees(bearings[index]), 0, 0.01);
        world_free(sim);
    }
}

TEST(a_sliding_wall_gives_couettes_line) {
    World *sim = world_make(
        "{'domain': {'size': [0.75, 0.5, 1], 'cell': 0.0625, 'boundaries': {"
        "'x_min': 'periodic', 'x_max': 'periodic', 'y_min': 'periodic', 'y_max': 'periodic',"
        "'z_max': {'wall': [1, -2, 0]}}},"
        "'time': {'duration': 1}, 'wind': {'turbulence': 'none', 'viscosity': 1}}");
    world_run_to_end(sim);
    assert_wind(world_wind_at(sim, 0.1, 0.2, 0.3), 0.3, -0.6, 0, 1e-3);
    world_free(sim);
}

TEST(a_channel_develops_poiseuilles_parabola) {
    World *sim =
        world_make("{'domain': {'size': [6, 1], 'cell': 0.05, 'boundaries': {'z_max': 'wall'}},"
                   "'time': {'duration': 8}, 'wind': {'turbulence': 'none', 'speed': 1, 'profile': "
                   "'uniform', 'viscosity': 0.05}}");
    world_run_to_end(sim);
    assert_wind(world_wind_at(sim, 5, 0, 0.5), 1.5, 0, 0, 0.015);
    assert_wind(world_wind_at(sim, 5, 0, 0.25), 1.125, 0, 0, 0.015);
    world_free(sim);
}

/* Ghia, Ghia and Shin (1982), J. Comput. Phys. 48:387, at Re 100. */
TEST(a_coarse_cavity_is_near_the_reference) {
    World *sim =
        world_make("{'domain': {'size': [1, 1], 'cell': 0.03125, 'boundaries': {"
                   "'x_min': 'wall', 'x_max': 'wall', 'z_max': {'wall': [1, 0, 0]}}},"
                   "'time': {'duration': 20}, 'wind': {'turbulence': 'none', 'viscosity': 0.01}}");
    world_run_to_end(sim);
    assert_near(world_wind_at(sim, 0.5, 0, 0.4531).x, -0.2109, 0.01);
    assert_near(world_wind_at(sim, 0.8047, 0, 0.5).z, -0.2453, 0.01);
    world_free(sim);
}

TEST(taylor_green_vortices_decay_at_the_exact_rate_at_the_finest_tolerance) {
    World *sim = world_make(
        "{'domain': {'size': [6.2832, 6.2832], 'cell': %.17g, 'boundaries': {"
        "'x_min': 'periodic', 'x_max': 'periodic', 'z_min': 'periodic', 'z_max': 'periodic'}},"
        "'time': {'duration': 2}, 'wind': {'turbulence': 'none', 'initial': 'taylor_green',"
        "'viscosity': 0.1, 'tolerance': 1e-6}}",
        2 * PI / 64);
    const double start = world_wind_at(sim, PI / 2, 0, PI).x;
    assert_near(start, -1, 0.002);
    while (!sim->info->finished) {
        world_advance(sim, 1);
        assert_below(wind_divergence(&level_of(sim)->wind), 1e-6);
    }
    assert_near(world_wind_at(sim, PI / 2, 0, PI).x / start, exp(-0.4), 0.001);
    world_free(sim);
}

/* Taylor-Green vortices, carried along by a uniform wind, in a box of side 2 pi. */
static World *vortices(int cells, double viscosity, double confinement) {
    const double cell = 2 * PI / cells;
    World *sim = world_make(
        "{'domain': {'size': [6.2832, 6.2832], 'cell': %.17g, 'boundaries': {"
        "'x_min': 'periodic', 'x_max': 'periodic', 'z_min': 'periodic', 'z_max': 'periodic'}},"
        "'time': {'duration': 2},"
        "'wind': {'turbulence': 'none', 'speed': 2, 'profile': 'uniform', 'viscosity': %f, "
        "'confinement': %f, "
        "'tolerance': 1e-5}}",
        cell, viscosity, confinement);
    static float u[65 * 64];
    static float w[65 * 64];
    for (int index = 0; index < (cells + 1) * cells; index++) {
        const div_t u_face = div(index, cells + 1);
        const div_t w_face = div(index, cells);
        u[index] = (float)(1 + sin(u_face.rem * cell) * cos((u_face.quot + 0.5) * cell));
        w[index] = (float)(-cos((w_face.rem + 0.5) * cell) * sin(w_face.quot * cell));
    }
    grid_scatter(&level_of(sim)->grid, level_of(sim)->grid.velocity[AXIS_X], AXIS_X, u);
    grid_scatter(&level_of(sim)->grid, level_of(sim)->grid.velocity[AXIS_Z], AXIS_Z, w);
    boundary_fill(&level_of(sim)->wind.conditions, level_of(sim)->grid.velocity, 1);
    world_run_to_end(sim);
    return sim;
}

static double vortex_error(int cells, double viscosity, double confinement) {
    World *sim = vortices(cells, viscosity, confinement);
    float *w = world_gather(sim, level_of(sim)->grid.velocity[AXIS_Z], AXIS_Z);
    double worst = 0;
    for (int index = 0; index < cells * cells; index++) {
        const div_t face = div(index, cells);
        const double exact = -cos((face.rem + 0.5) * sim->info->cell - 2) *
                             sin(face.quot * sim->info->cell) * exp(-4 * viscosity);
        worst = fmax(worst, fabs(w[index] - exact));
    }
    free(w);
    world_free(sim);
    return worst;
}

TEST(moving_vortices_converge_at_second_order) {
    const double coarse = vortex_error(32, 0.02, 0);
    const double fine = vortex_error(64, 0.02, 0);
    assert_below(fine, 0.003);
    assert_below(fine, coarse / 3.7);
}

TEST(confinement_feeds_vortices) {
    double spins[2];
    for (int confined = 0; confined < 2; confined++) {
        World *sim = vortices(32, 0.05, 0.3 * confined);
        spins[confined] = world_wind_at(sim, 2 + PI / 2 + 0.7, 0, PI / 2).z;
        world_free(sim);
    }
    assert_below(0.3, spins[0]);
    assert_below(1.15 * spins[0], spins[1]);
}

static World *house(double from, double turn) {
    return world_make("{'domain': {'origin': [-12, -12, 0], 'size': [24, 24, 12], 'cell': 1},"
                      "'wind': {'turbulence': 'none', 'speed': 10, 'from': %f, 'viscosity': 0.1},"
                      "'entities': [{'name': 'site', 'rotation': [0, 0, %f]},"
                      "{'parent': 'site', 'position': [-3.2, 1.1, 0], 'rotation': [0, 0, 20], "
                      "'box': {'size': [5, 7, 4.6]}}]}",
                      from, turn);
}

TEST(divergence_stays_within_tolerance_from_the_first_step) {
    World *sim = house(250, 0);
    for (int step = 0; step < 200; step++) {
        if (step % 50 == 49) {
            world_splat(sim,
                        (flurry_splat){.position = {0, -4, 2}, .radius = 2, .push = {0, 60, 0}});
        }
        world_advance(sim, 1);
        assert_below(wind_divergence(&level_of(sim)->wind), 1e-3);
    }
    assert_wind(world_wind_at(sim, -3.2, 1.1, 2), 0, 0, 0, 0);
    world_free(sim);
}

TEST(a_turned_scene_gives_the_turned_wind) {
    World *plain = house(270, 0);
    World *turned = house(180, 90);
    world_advance(plain, 60);
    world_advance(turned, 60);
    for (int x = 2; x < 12; x += 3) {
        const Vec3 wind = world_wind_at(plain, x, 3, 2);
        assert_wind(world_wind_at(turned, -3, x, 2), -wind.y, wind.x, wind.z, 0.05);
    }
    world_free(plain);
    world_free(turned);
}

TEST(a_thin_wall_stops_the_wind) {
    World *sim = world_make(
        "{'domain': {'size': [24, 24, 12], 'cell': 1}, 'wind': {'turbulence': 'none', 'speed': 10},"
        "'entities': [{'position': [10.2, 12, 0], 'box': {'size': [0.01, 12, 6]}}]}");
    world_advance(sim, 60);
    assert_near(world_wind_at(sim, 10, 12, 2).x, 0, 0);
    assert_below(world_wind_at(sim, 14, 12, 2).x, 0);
    world_free(sim);
}

TEST(violent_pushes_stay_finite) {
    World *sim = house(270, 0);
    push_violently(sim);
    assert_below(world_measure(sim).divergence, 1e-3);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_domain_keeps_the_profile_from_any_bearing),
        cmocka_unit_test(a_sliding_wall_gives_couettes_line),
        cmocka_unit_test(a_channel_develops_poiseuilles_parabola),
        cmocka_unit_test(a_coarse_cavity_is_near_the_reference),
        cmocka_unit_test(taylor_green_vortices_decay_at_the_exact_rate_at_the_finest_tolerance),
        cmocka_unit_test(moving_vortices_converge_at_second_order),
        cmocka_unit_test(confinement_feeds_vortices),
        cmocka_unit_test(divergence_stays_within_tolerance_from_the_first_step),
        cmocka_unit_test(a_turned_scene_gives_the_turned_wind),
        cmocka_unit_test(a_thin_wall_stops_the_wind),
        cmocka_unit_test(violent_pushes_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
