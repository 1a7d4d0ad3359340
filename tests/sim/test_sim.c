#include "base/system/system.h"
#include "flurry/flurry.h"
#include "support/world.h"

static World *hut(int seed) {
    return world_make(
        "{'seed': %d, 'domain': {'origin': [100, 200, 0], 'size': [24, 12, 8], 'cell': 0.5},"
        "'wind': {'speed': 5}, 'snow': {'fall': 2, 'depth': 0.1},"
        "'entities': [{'position': [108, 206, 0], 'box': {'size': [4, 4, 3]}}],"
        "'features': {'velocity_arrows': true}}",
        seed);
}

TEST(the_hash_follows_the_seed_and_not_the_looking) {
    uint64_t hashes[3];
    for (int run = 0; run < 3; run++) {
        World *sim = hut(run / 2);
        for (int step = 0; step < 30; step++) {
            world_advance(sim, 1);
            if (run == 1) {
                world_frame(sim, FLURRY_FRAME_LATEST);
                world_measure(sim);
            }
        }
        hashes[run] = world_measure(sim).hash;
        world_free(sim);
    }
    assert_true(hashes[0] == hashes[1] && hashes[1] != hashes[2]);
}

TEST(the_plan_knows_the_memory_beforehand) {
    World *sim = hut(0);
    const double allocated = (double)device_allocated_bytes(sim_device(sim->sim));
    assert_near(sim->plan->memory_bytes, allocated, 0.02 * allocated);
    world_free(sim);
}

TEST(a_latest_frame_does_not_wait_but_its_mesh_arrives) {
    World *sim = hut(0);
    assert_int_equal(world_frame(sim, FLURRY_FRAME_LATEST)->snow->triangle_count, 0);
    for (int tries = 0; tries < 10000 && !world_frame(sim, FLURRY_FRAME_LATEST)->snow_revision;
         tries++) {
        world_advance(sim, 1);
        system_sleep(0.001);
    }
    assert_below(1000, world_frame(sim, FLURRY_FRAME_LATEST)->snow->triangle_count);
    world_free(sim);
}

TEST(a_frame_holds_flakes_in_the_air_and_arrows_in_the_wind) {
    World *sim = hut(0);
    world_advance(sim, 20);
    const flurry_frame *frame = world_frame(sim, FLURRY_FRAME_EXACT);
    size_t live = 0;
    for (const float *f = frame->flakes; f < frame->flakes + 4 * frame->flake_count; f += 4) {
        live += f[3] > 0;
        assert_false(f[3] > 0 && fabsf(f[0] - 8) < 2 && fabsf(f[1] - 6) < 2 && f[2] < 3);
    }
    assert_near(live, 0.25 * 48 * 24 * 16, 300);
    assert_below(100, frame->arrow_count);
    const float *last = frame->arrows + 8 * (frame->arrow_count - 1);
    assert_near(last[4], world_wind_at(sim, 100 + last[0], 200 + last[1], last[2]).x, 1e-4);
    assert_int_equal(flurry_sim_set_feature(sim, "velocity_arrows", false, NULL), FLURRY_OK);
    assert_int_equal(world_frame(sim, FLURRY_FRAME_EXACT)->arrow_count, 0);
    world_free(sim);
}

TEST(a_flake_keeps_its_place_in_the_frame_and_its_size) {
    World *sim = hut(0);
    assert_int_equal(flurry_sim_set_feature(sim, "snowfall", false, NULL), FLURRY_OK);
    enum { FOLLOWED = 1000 };
    float before[FOLLOWED][4];
    int moves = 0;
    for (int step = 0; step < 40; step++) {
        const flurry_frame *frame = world_frame(sim, FLURRY_FRAME_EXACT);
        for (size_t index = 0; step > 0 && index < FOLLOWED; index++) {
            const float *now = frame->flakes + 4 * index;
            if (now[3] > 0) {
                const Vec3 way =
                    vec3_subtract(vec3_from_floats(now), vec3_from_floats(before[index]));
                assert_below(vec3_length(way), 3 * sim->info->cell);
                assert_near(now[3], before[index][3], 0);
                moves++;
            }
        }
        memcpy(before, frame->flakes, sizeof before);
        world_advance(sim, 1);
    }
    assert_below(10 * FOLLOWED, moves);
    world_free(sim);
}

TEST(a_ray_picks_the_first_surface) {
    World *sim = hut(0);
    float hit[3];
    const float down[] = {0, 0, -1};
    assert_true(flurry_sim_pick(sim, (float[]){20, 3, 50}, down, hit) && hit[2] == 0);
    world_frame(sim, FLURRY_FRAME_EXACT);
    assert_true(flurry_sim_pick(sim, (float[]){8.1F, 6.2F, 50}, down, hit));
    assert_near(hit[2], 3.1, 0.01);
    assert_true(flurry_sim_pick(sim, (float[]){-9, 6.1F, 1}, (float[]){1, 0, 0}, hit));
    assert_near(hit[0], 6, 1e-4);
    assert_false(flurry_sim_pick(sim, (float[]){-9, 6, 6}, (float[]){1, 0, 0}, hit));
    assert_false(flurry_sim_pick(sim, (float[]){30, 3, 50}, down, hit));
    world_free(sim);
}

TEST(a_bad_command_is_refused_and_the_world_goes_on) {
    flurry_error error;
    World *sim = hut(0);
    flurry_splat splat = FLURRY_SPLAT_INIT;
    splat.radius = 1;
    splat.push[0] = NAN;
    assert_int_equal(flurry_sim_splat(sim, &splat, &error), FLURRY_BAD_INPUT);
    assert_int_equal(flurry_sim_set_feature(sim, "snowfal", true, &error), FLURRY_BAD_INPUT);
    assert_mentions(error.message, "\"snowfall\"");
    /* From a caller whose struct ends before the push, and far outside the domain. */
    splat.struct_size = offsetof(flurry_splat, push);
    assert_ok(flurry_sim_splat(sim, &splat, &error));
    world_advance(sim, 3);
    world_free(sim);
}

TEST(a_wind_that_blows_up_stops_with_its_own_status) {
    flurry_error error;
    World *sim = hut(0);
    world_poke(sim, level_of(sim)->grid.velocity[AXIS_X], 30, 5, 5, NAN);
    assert_ok(world_step(sim, &error));
    assert_int_equal(flurry_sim_save(sim, "diverged", &error), FLURRY_DIVERGED);
    assert_int_equal(world_step(sim, &error), FLURRY_DIVERGED);
    assert_mentions(error.message, "blew up by step 1");
    assert_mentions(error.message, "everywhere at once");
    world_free(sim);
}

TEST(a_wind_that_blows_up_says_where) {
    flurry_error error;
    World *sim = world_make("{'domain': {'origin': [100, 0, 0], 'size': [24, 12], 'cell': 0.5},"
                            "'wind': {'speed': 5}}");
    world_poke(sim, level_of(sim)->grid.velocity[AXIS_X], 30, 0, 10, 300);
    for (int step = 0; step < 10 && world_step(sim, &error) == FLURRY_OK; step++) {
    }
    assert_int_equal(flurry_sim_wait(sim, &error), FLURRY_DIVERGED);
    assert_mentions(error.message, "first at x = 11");
    assert_mentions(error.message, "time.step");
    Vec3 place;
    assert_true(wind_find_fault(&level_of(sim)->wind, &place));
    assert_below(vec3_length(vec3_subtract(place, vec3(30, 0.5, 10.5))), 4);
    world_free(sim);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_follows_the_seed_and_not_the_looking),
        cmocka_unit_test(the_plan_knows_the_memory_beforehand),
        cmocka_unit_test(a_latest_frame_does_not_wait_but_its_mesh_arrives),
        cmocka_unit_test(a_frame_holds_flakes_in_the_air_and_arrows_in_the_wind),
        cmocka_unit_test(a_flake_keeps_its_place_in_the_frame_and_its_size),
        cmocka_unit_test(a_ray_picks_the_first_surface),
        cmocka_unit_test(a_bad_command_is_refused_and_the_world_goes_on),
        cmocka_unit_test(a_wind_that_blows_up_stops_with_its_own_status),
        cmocka_unit_test(a_wind_that_blows_up_says_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
