#include "air.h"
#include "weather/wind_profile.h"

TEST(a_table_is_linear_between_rows_and_logarithmic_below) {
    ProfileRow rows[] = {{1, 4, 0.5}, {3, 8, 0.9}};
    const WindSettings wind = {.roughness = 0.01, .profile = {PROFILE_TABLE, rows, 2, true}};
    assert_near(profile_speed(&wind, 1.5), 5, 1e-12);
    assert_near(profile_speed(&wind, 50), 8, 0);
    assert_near(profile_speed(&wind, 0.1), 4 * log(11) / log(101), 1e-12);
    assert_near(profile_energy(&wind, 2), 0.7, 1e-12);
    assert_near(profile_dissipation(&wind, 2), ROOT_C_MU * 0.7 * 2, 1e-9);
}

TEST(a_table_blows_in_above_the_ground_at_the_inlet) {
    World *sim = world_make("{'domain': {'size': [24, 12], 'cell': 1},"
                            "'wind': {'turbulence': 'none', 'profile': [[0, 0], [10, 5]]},"
                            "'entities': [{'position': [0, 0, -1], 'box': {'size': [9, 9, 3]}}]}");
    world_advance(sim, 3);
    assert_near(world_wind_at(sim, 0, 0, 1.5).x, 0, 0);
    assert_near(world_wind_at(sim, 0, 0, 6.5).x, 2.25, 1e-5);
    world_free(sim);
}

TEST(gusts_have_the_deviation_asked_for_and_keep_the_profile) {
    World *sim = world_make("{'domain': {'size': [16, 16], 'cell': 2},"
                            "'wind': {'speed': 10, 'height': 5, 'gusts': 0.2}}");
    enum { SAMPLES_TAKEN = 1500 };
    double sum = 0;
    double squares = 0;
    double seconds = 0;
    for (int sample = 0; sample < SAMPLES_TAKEN; sample++) {
        world_advance(sim, 4);
        const double speed = world_wind_at(sim, 12, 0, 5).x;
        const double weight = sim->info->wind_seconds - seconds;
        assert_near(world_wind_at(sim, 12, 0, 11).x / speed,
                    log_profile(11, 0.001) / log_profile(5, 0.001), 0.01);
        sum += weight * speed;
        squares += weight * speed * speed;
        seconds += weight;
    }
    assert_near(sum / seconds, 10, 0.2);
    assert_near(sqrt(squares / seconds - pow(sum / seconds, 2)), 2, 0.2);
    world_free(sim);
}

TEST(eddies_arrive_with_the_energy_and_the_stress_of_the_profile) {
    World *sim = world_make("{'domain': {'size': [4, 64, 16], 'cell': 1},"
                            "'wind': {'turbulence': 'les', 'profile': [[1, 10, 2], [2, 10, 2]]}}");
    enum { MOMENTS = 400, ROW = 64 + 5, FIRST = (8 + 2) * ROW + 2 };
    double mean = 0;
    double energy = 0;
    double stress = 0;
    for (int moment = 0; moment < MOMENTS; moment++) {
        inflow_advance(&level_of(sim)->wind.inflow, 3);
        boundary_take_inflow(&level_of(sim)->wind.conditions, true);
        InflowValue arrivals[64][2];
        buffer_read(level_of(sim)->wind.inflow.inflow_values[AXIS_X], FIRST * sizeof arrivals[0],
                    arrivals, sizeof arrivals);
        for (int y = 0; y < 64; y++) {
            const Vec3 eddy =
                vec3_subtract(vec3_from_floats(arrivals[y][END_LOW].velocity), vec3(10, 0, 0));
            mean += eddy.x / (64 * MOMENTS);
            energy += vec3_dot(eddy, eddy) / (2 * 64 * MOMENTS);
            stress -= eddy.x * eddy.z / (64 * MOMENTS);
        }
    }
    assert_near(mean, 0, 0.08);
    assert_near(energy, 2, 0.1);
    assert_near(stress, ROOT_C_MU * 2, 0.06);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_is_linear_between_rows_and_logarithmic_below),
        cmocka_unit_test(a_table_blows_in_above_the_ground_at_the_inlet),
        cmocka_unit_test(gusts_have_the_deviation_asked_for_and_keep_the_profile),
        cmocka_unit_test(eddies_arrive_with_the_energy_and_the_stress_of_the_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
