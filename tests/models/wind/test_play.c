#include "support/world.h"

/* A closed box of 64 x 48 cells; `wind` holds more of that group's keys. */
static World *box(const char *wind, const char *entities) {
    return world_make(
        "{'domain': {'size': [16, 12], 'cell': 0.25, 'boundaries':"
        "{'x_min': 'slip', 'x_max': 'slip', 'z_min': 'slip', 'z_max': 'slip'}},"
        "'wind': {'turbulence': 'none', 'advection': 'maccormack', %s}, 'entities': [%s],"
        "'time': {'step': 0.03}}",
        wind, entities);
}

typedef struct Blot {
    double sum; /* times a cell's area */
    double peak;
    double least;
    Vec3 centre;
} Blot;

static Blot blot_of(const World *sim, int channel) {
    const Tracers *tracers = &level_of(sim)->tracers;
    const double cell = sim->info->cell / tracers->detail;
    float(*values)[4] = array_new(cell_count(tracers->size), sizeof *values);
    assert_that(values, "out of memory");
    buffer_read(tracers->values, 0, values, buffer_bytes(tracers->values));
    Blot blot = {0};
    for (int c[3] = {0}; c[2] < tracers->size[2]; cell_next(tracers->size, c)) {
        const double value = values[cell_index(tracers->size, c)][channel];
        const Vec3 place = vec3_scale(vec3(c[0] + 0.5, c[1] + 0.5, c[2] + 0.5), cell);
        blot.sum += value * pow(cell, sim->info->dimensions);
        blot.peak = fmax(blot.peak, value);
        blot.least = fmin(blot.least, value);
        blot.centre =
            vec3_add(blot.centre, vec3_scale(place, value * pow(cell, sim->info->dimensions)));
    }
    blot.centre = vec3_scale(blot.centre, 1 / blot.sum);
    free(values);
    return blot;
}

TEST(two_splats_are_the_sum_of_each_alone) {
    const flurry_splat splats[] = {
        {.position = {7, 0, 6}, .radius = 1, .push = {0.002, 0, 0}, .dye = {1, 0, 0}},
        {.position = {8, 0, 6.5}, .radius = 1.5, .push = {0, 0, -0.003}, .dye = {0.5, 0, 0}}};
    Vec3 winds[3];
    double dyes[3];
    for (int run = 0; run < 3; run++) {
        World *sim = box("'tolerance': 1e-6", "");
        for (int index = 0; index < 2; index++) {
            if (run == index || run == 2) {
                world_splat(sim, splats[index]);
            }
        }
        world_advance(sim, 1);
        winds[run] = world_wind_at(sim, 7.5, 0, 6.2);
        dyes[run] = blot_of(sim, 0).sum;
        world_free(sim);
    }
    assert_below(5e-4, vec3_length(winds[0]));
    assert_below(vec3_length(vec3_subtract(vec3_add(winds[0], winds[1]), winds[2])), 2e-6);
    assert_near(dyes[0], PI, 0.02);
    assert_near(dyes[2], dyes[0] + dyes[1], 1e-3);
}

TEST(a_minute_of_violent_strokes_stays_finite_and_keeps_its_pace) {
    World *sim = box("'confinement': 0.5, 'tolerance': 0.01", "");
    uint64_t seed = 4;
    for (int step = 0; step < 2000; step++) {
        const double angle = 360 * test_random(&seed);
        world_splat(
            sim, (flurry_splat){.position = {16 * test_random(&seed), 0, 12 * test_random(&seed)},
                                .radius = 0.3 + 2 * test_random(&seed),
                                .push = {200 * cos_degrees(angle), 0, 200 * sin_degrees(angle)},
                                .dye = {1, 1, 1},
                                .heat = 50});
        world_advance(sim, 1);
    }
    assert_near(sim->info->wind_seconds, 60, 1e-6);
    assert_below(level_of(sim)->wind.step_control.speed, 1000);
    assert_true(blot_of(sim, 0).least >= 0 && isfinite(blot_of(sim, 3).sum));
    world_free(sim);
}

TEST(dye_rides_the_wind_sharply_and_wraps_round) {
    const char *const sizes[] = {"16, 12", "16, 6, 12"};
    for (size_t index = 0; index < COUNT_OF(sizes); index++) {
        World *sim = world_make(
            "{'domain': {'size': [%s], 'cell': 0.25, 'boundaries': {'x_min': 'periodic', 'x_max': "
            "'periodic'}},"
            "'wind': {'speed': 3, 'profile': 'uniform', 'advection': 'maccormack', 'dye_fade': 0},"
            "'time': {'duration': 4, 'step': 0.11}}",
            sizes[index]);
        world_splat(sim, (flurry_splat){.position = {10, 3, 6}, .radius = 1, .dye = {0, 1, 0}});
        world_run_to_end(sim);
        const Blot blot = blot_of(sim, 1);
        assert_near(blot.centre.x, 6, sim->info->cell / 2);
        /* The clamp that keeps it bounded does not quite conserve it. */
        assert_near(blot.sum / pow(PI, sim->info->dimensions / 2.0), 1, 0.05);
        assert_below(0.8, blot.peak); /* without the correction it falls to 0.7 */
        assert_near(world_wind_at(sim, 3, 3, 6).x, 3, 1e-3);
        world_free(sim);
    }
}

TEST(warm_air_rises_and_cold_air_sinks) {
    for (int sign = -1; sign <= 1; sign += 2) {
        World *sim = box("'buoyancy': 0.05, 'cooling': 0", "");
        world_splat(sim, (flurry_splat){.position = {8, 0, 6}, .radius = 1, .heat = 20 * sign});
        world_advance(sim, 10);
        /* In 2D, half of the lift at a round blob's centre goes into moving the air round it. */
        assert_near(world_wind_at(sim, 8, 0, 6).z, sign * 0.5 * 0.05 * 20 * 0.3, 0.015);
        world_advance(sim, 90);
        assert_below(0.5, sign * (blot_of(sim, 3).centre.z - 6));
        world_free(sim);
    }
}

TEST(a_furnace_in_still_air_does_not_outrun_the_step) {
    World *sim =
        world_make("{'domain': {'size': [16, 12], 'cell': 0.25}, 'wind': {'buoyancy': 100},"
                   "'entities': [{'position': [8, 0, 2], 'emitter': {'radius': 1, 'heat': 1}}]}");
    world_advance(sim, 300);
    assert_below(world_measure(sim).divergence, 1e-3);
    assert_below(5, level_of(sim)->wind.step_control.speed);
    world_free(sim);
}

TEST(an_emitter_gives_at_its_rate_in_its_own_frame) {
    World *sim =
        box("'dye_fade': 0", "{'position': [8, 0, 4], 'rotation': [0, -90, 0],"
                             "'emitter': {'radius': 0.5, 'push': [1, 0, 0], 'dye': [0, 0, 2]}}");
    world_advance(sim, 21);
    assert_near(blot_of(sim, 2).sum, 2 * 0.6 * PI * 0.25, 0.02);
    const Vec3 wind = world_wind_at(sim, 8, 0, 4);
    assert_near(wind.z, 0.5 * 0.6, 0.05);
    assert_near(wind.x, 0, 1e-3);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_splats_are_the_sum_of_each_alone),
        cmocka_unit_test(a_minute_of_violent_strokes_stays_finite_and_keeps_its_pace),
        cmocka_unit_test(dye_rides_the_wind_sharply_and_wraps_round),
        cmocka_unit_test(warm_air_rises_and_cold_air_sinks),
        cmocka_unit_test(a_furnace_in_still_air_does_not_outrun_the_step),
        cmocka_unit_test(an_emitter_gives_at_its_rate_in_its_own_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
