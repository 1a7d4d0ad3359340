#include "support/world.h"

static World *street(const char *time) {
    return world_make(
        "{'domain': {'size': [8, 4], 'cell': 0.25}, 'wind': {'initial': 'undisturbed', 'speed': 4},"
        "'time': {%s}, 'entities': [{'position': [2, 0, 0], 'box': {'size': [1, 1, "
        "1]}}]}",
        time);
}

static Vec3 mean_at(World *sim, Vec3 point) {
    flurry_error error;
    AirSample sample;
    assert_ok(monitors_sample_air(&sim->monitors, true, &point, 1, &sample, &error));
    return sample.wind;
}

TEST(each_step_counts_by_its_length_after_the_start) {
    World *sim = street("'average_from': 0.2");
    const Vec3 point = vec3(3.1, 0, 0.7);
    world_advance(sim, 1);
    assert_true(mean_at(sim, point).x == world_wind_at(sim, XYZ(point.at)).x);
    Vec3 sum = vec3(0, 0, 0);
    for (int step = 0; step < 60; step++) {
        sim_limit_step(sim->sim, step % 3 ? 0 : 0.004);
        world_advance(sim, 1);
        const double counted = clamp(sim->info->storm_seconds - 0.2, 0, sim->info->step_length);
        sum = vec3_add(sum, vec3_scale(world_wind_at(sim, XYZ(point.at)), counted));
    }
    const double seconds = sim->info->storm_seconds - 0.2;
    assert_near(sim->monitors.means->seconds, seconds, 1e-12);
    assert_near(mean_at(sim, point).x, sum.x / seconds, 1e-5);
    assert_near(mean_at(sim, point).z, sum.z / seconds, 1e-5);
    assert_below(0.01, fabs(mean_at(sim, point).x - world_wind_at(sim, XYZ(point.at)).x));
    world_free(sim);
}

static void blow(World *sim, float speed) {
    Buffer *field = level_of(sim)->grid.velocity[AXIS_X];
    float *values = world_gather(sim, field, AXIS_X);
    for (size_t face = 0; face < grid_dense_count(&level_of(sim)->grid, AXIS_X); face++) {
        values[face] = speed;
    }
    grid_scatter(&level_of(sim)->grid, field, AXIS_X, values);
    free(values);
}

/* Each late step changes the mean by a tenth of its last place. */
TEST(a_long_mean_still_feels_a_small_change) {
    enum { EARLY_STEPS = 100000, LATE_STEPS = 10000 };
    World *sim = street("'average_from': 0");
    blow(sim, 10);
    means_add(sim->monitors.means, EARLY_STEPS, EARLY_STEPS);
    blow(sim, 10.01F);
    for (int step = 1; step <= LATE_STEPS; step++) {
        means_add(sim->monitors.means, 1, EARLY_STEPS + step);
    }
    assert_near(mean_at(sim, vec3(5, 0, 2)).x, 10 + 0.01 / 11, 1e-5);
    world_free(sim);
}

TEST(a_mean_takes_memory_only_when_asked_for_and_is_part_of_the_state) {
    World *plain = street("");
    World *averaging = street("'average_from': 0");
    const double taken = (double)device_allocated_bytes(sim_device(averaging->sim)) -
                         (double)device_allocated_bytes(sim_device(plain->sim));
    assert_below(0, taken);
    assert_near(averaging->plan->memory_bytes - plain->plan->memory_bytes, taken, 256);
    world_advance(plain, 2);
    world_advance(averaging, 2);
    assert_true(world_wind_at(plain, 3, 0, 1).x == world_wind_at(averaging, 3, 0, 1).x);
    assert_true(world_measure(plain).hash != world_measure(averaging).hash);
    world_free(averaging);
    world_free(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_counts_by_its_length_after_the_start),
        cmocka_unit_test(a_long_mean_still_feels_a_small_change),
        cmocka_unit_test(a_mean_takes_memory_only_when_asked_for_and_is_part_of_the_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
