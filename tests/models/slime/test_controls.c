#include "models/slime/dish.h"

static const flurry_parameter *parameter_of(const World *sim, const char *path) {
    const flurry_parameter *parameter;
    for (size_t index = 0; (parameter = flurry_sim_parameter_at(sim, index)); index++) {
        if (string_equal(parameter->path, path)) {
            break;
        }
    }
    assert_that(parameter, "%s is not live", path);
    return parameter;
}

TEST(agents_come_and_go_evenly) {
    flurry_error error;
    World *sim = world_make(TORUS "'slime': {'agents': 8000, 'room': 20001, 'species_count': 2, "
                                  "'turnover': 0}}");
    world_advance(sim, 2);
    static const int counts[] = {20001, 1000, 0, 5000};
    for (size_t index = 0; index < COUNT_OF(counts); index++) {
        const double count = counts[index];
        world_set(sim, "slime.agents", count);
        world_advance(sim, 1);
        assert_true(dish_total(sim, "agents", 0) == ceil(count / 2));
        assert_true(dish_total(sim, "agents", 1) == floor(count / 2));
        assert_near(dish_sum(sim, "agents", 1, 0, 0, WIDTH / 2, HEIGHT / 2), count / 8, count / 80);
    }
    assert_int_equal(flurry_sim_set_parameter(sim, "slime.agents", 20002, &error),
                     FLURRY_NO_RESOURCES);
    assert_mentions(error.message, "slime.room");
    assert_int_equal(flurry_sim_set_parameter(sim, "slime.agents", 2.5, &error), FLURRY_BAD_INPUT);
    assert_int_equal(flurry_sim_set_parameter(sim, "slime.all_white", 2, &error), FLURRY_BAD_INPUT);
    assert_true(parameter_of(sim, "slime.agents")->value == 5000);
    assert_int_equal(level_of(sim)->wind.step_control.steps, 0);
    world_free(sim);
}

static double mean_radius(World *sim) {
    float *agents = dish_read(sim, "agents", 0);
    double sum = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        const int row = cell / WIDTH;
        sum += agents[cell] * hypot(cell % WIDTH + 0.5 - WIDTH / 2.0, row + 0.5 - HEIGHT / 2.0);
    }
    free(agents);
    return sum / dish_total(sim, "agents", 0);
}

/* The circle's radius is 72 cells, and ten ticks are 10 cells. */
TEST(each_pattern_respawns_the_agents) {
    World *sim = world_make(TORUS "'slime': {'agents': 8000, 'room': 8000, 'turnover': 0, "
                                  "'speed_limit': 60, 'turn_limit': 0}}");
    world_advance(sim, 10);
    world_set(sim, "slime.spawn", SPAWN_POINT);
    assert_true(dish_total(sim, "trail", 0) == 0);
    world_advance(sim, 10);
    assert_near(mean_radius(sim), 10, 0.1);
    world_set(sim, "slime.spawn", SPAWN_RING);
    world_advance(sim, 10);
    assert_near(mean_radius(sim), 72 - 10, 0.1);
    world_set(sim, "slime.spawn", SPAWN_CIRCLE);
    world_advance(sim, 1);
    assert_near(mean_radius(sim), 72 * 2 / 3.0, 1);
    world_free(sim);
}

TEST(a_respawn_draws_other_species_unless_they_are_kept) {
    World *sim = world_make(TORUS "'slime': {'agents': 10, 'room': 10}}");
    const flurry_parameter *variety = parameter_of(sim, "slime.variety");
    world_set(sim, "slime.respawn", 1);
    world_set(sim, "slime.keep_species", 0);
    assert_true(variety->value == 0 && parameter_of(sim, "slime.respawn")->value == 0);
    world_set(sim, "slime.respawn", 1);
    world_set(sim, "slime.species_count", 3);
    assert_true(variety->value == 2 && variety->is_callers);

    Text saved = {0};
    sim_write_scene(sim->sim, &saved);
    assert_mentions(text_string(&saved), "\"variety\": 2,");
    assert_mentions(text_string(&saved), "\"keep_species\": false");
    text_free(&saved);
    world_free(sim);
}

TEST(events_set_switches_and_ramp_whole_numbers) {
    World *sim =
        world_make(TORUS "'slime': {'agents': 100, 'room': 1000}, 'events': [{'at': 0, "
                         "'ramp': 1, 'set': {'slime.agents': 333, 'slime.all_white': true}}]}");
    world_advance(sim, 30);
    assert_near(parameter_of(sim, "slime.agents")->value, 216.5, 5);
    assert_true(sim->settings->slime.all_white);
    world_free(sim);
}

TEST(weight_and_decay_set_the_steady_trail) {
    World *sim = world_make(TORUS "'slime': {'agents': 5000, 'room': 5000, 'turnover': 0, "
                                  "'species': [{'sensor_distance': 0}]}}");
    world_set(sim, "slime.trail_weight", 12);
    world_set(sim, "slime.decay", 6);
    world_advance(sim, 100);
    const double expected = 5000 * 12 / 60.0 / expm1(6 / 60.0);
    assert_near(dish_total(sim, "trail", 0), expected, 0.01 * expected);
    world_free(sim);
}

TEST(food_is_painted_taken_away_and_eaten) {
    World *sim = world_make(TORUS "'slime': {'agents': 0, 'room': 5000, 'appetite': 5}}");
    world_splat(sim, (flurry_splat){.position = {128, 0, 80}, .radius = 10, .food = 0.75});
    world_splat(sim, (flurry_splat){.position = {128, 0, 80}, .radius = 10, .food = -0.25});
    world_splat(sim, (flurry_splat){.position = {-1e8, 0, 80}, .radius = 10, .food = 1});
    world_advance(sim, 1);
    assert_near(dish_total(sim, "food", 0), 0.5 * PI * 100, 0.2);
    world_splat(sim, (flurry_splat){.position = {128, 0, 80}, .radius = 10, .food = 1e6});
    world_advance(sim, 1);
    assert_near(dish_total(sim, "food", 0), PI * 100, 0.2);
    world_set(sim, "slime.agents", 5000);
    world_advance(sim, 120);
    assert_below(dish_total(sim, "food", 0), 0.5 * PI * 100);
    world_free(sim);
}

/* The red, green and blue of a cell with the heaviest trail. */
static Vec3 heaviest_colour(World *sim) {
    const flurry_frame *frame = world_frame(sim, FLURRY_FRAME_EXACT);
    const uint8_t *texel = frame->picture.texels + (size_t)4 * (WIDTH / 2 + HEIGHT / 2 * WIDTH);
    return vec3_scale(vec3(texel[0], texel[1], texel[2]), 1 / 255.0);
}

TEST(the_guard_keeps_a_heavy_trail_from_white) {
    World *sim = world_make(TORUS "'slime': {'agents': 5000, 'room': 5000, 'spawn': 'point', "
                                  "'speed_limit': 0, 'species': [{'colour': [1, 0.5, 0]}]}}");
    world_advance(sim, 5);
    assert_below(vec3_length(vec3_subtract(heaviest_colour(sim), vec3(1, 0.5, 0))), 0.01);
    world_set(sim, "slime.guard_colours", 0);
    assert_near(heaviest_colour(sim).z, 1, 0);
    world_set(sim, "slime.guard_colours", 1);
    world_set(sim, "slime.all_white", 1);
    assert_near(heaviest_colour(sim).z, 1, 0);
    world_free(sim);
}

static void assert_refused(const char *scene_text, flurry_status expected, const char *cause) {
    char *text = string_format("%s", scene_text);
    test_double_quotes(text);
    flurry_error error;
    Scene *scene = NULL;
    Plan plan;
    const DeviceFacts small = {"small", .memory_bytes = 1 << 30, .largest_buffer_bytes = 1 << 28};
    flurry_status status =
        scene_parse("a.json", text, strlen(text), (Overrides){0}, &scene, &error);
    status = status ? status : plan_make(scene, &small, NULL, &plan, &error);
    assert_int_equal(status, expected);
    assert_mentions(error.message, cause);
    scene_destroy(scene);
    free(text);
}

TEST(what_cannot_run_is_refused) {
    assert_refused("{'domain': {'size': [8, 8, 8], 'cell': 1}, 'slime': {}}", FLURRY_BAD_INPUT,
                   "needs a 2D domain");
    assert_refused(DISH "'slime': {'agents': 1e8}}", FLURRY_NO_RESOURCES, "fewer slime.agents");
    assert_refused(DISH "'slime': {'agents': 1e19}}", FLURRY_BAD_INPUT, "slime.agents");
    assert_refused("{'domain': {'size': [200, 200], 'cell': 1}, 'slime': {'detail': 64}}",
                   FLURRY_NO_RESOURCES, "lower slime.detail");
    assert_refused(DISH "'slime': {'agents': 9, 'room': 8}}", FLURRY_BAD_INPUT, "slime.room");
    assert_refused(DISH "'slime': {'species': 3}}", FLURRY_BAD_INPUT, "species_count");
    assert_refused(DISH "'slime': {'species': [{}, {}, {}, {}, {}]}}", FLURRY_BAD_INPUT,
                   "at most 4");
    assert_refused(DISH "'slime': {'species': [{}, {'speed': 2}]}}", FLURRY_BAD_INPUT,
                   "slime.species.1.speed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_come_and_go_evenly),
        cmocka_unit_test(each_pattern_respawns_the_agents),
        cmocka_unit_test(a_respawn_draws_other_species_unless_they_are_kept),
        cmocka_unit_test(events_set_switches_and_ramp_whole_numbers),
        cmocka_unit_test(weight_and_decay_set_the_steady_trail),
        cmocka_unit_test(food_is_painted_taken_away_and_eaten),
        cmocka_unit_test(the_guard_keeps_a_heavy_trail_from_white),
        cmocka_unit_test(what_cannot_run_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
