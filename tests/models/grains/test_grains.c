#include "models/grains/grains.h"
#include "models/grains/reference.h"
#include "support/world.h"
#include "world/world.h"

enum { IS_SAND = 1 << SAND, IS_WATER = 1 << WATER, IS_WALL = 1 << WALL };

/* A grain is a metre across, so that positions are in cells. */
static World *make(int width, int height, const char *sides, const char *entities) {
    return world_make("{'domain': {'size': [%d, %d], 'cell': 1, 'boundaries': {%s}}, 'seed': %d, "
                      "'wind': {'turbulence': 'none'}, 'grains': {'detail': 1}, 'entities': [%s]}",
                      width, height, sides, width, entities);
}

static Grains *grains_of(const World *sim) {
    return level_of(sim)->planar.self;
}

static size_t cells_of(const World *sim) {
    return plane_cells(&sim->plan->plane);
}

/* In the columns from `left` and the rows from `bottom`; the ends are not among them. */
static int count_in(const World *sim, int material, int left, int right, int bottom, int top) {
    uint8_t *cells = grains_read_cells(grains_of(sim));
    int count = 0;
    for (int z = bottom; z < top; z++) {
        for (int x = left; x < right; x++) {
            count += (cells[z * sim->plan->plane.width + x] & material) != 0;
        }
    }
    free(cells);
    return count;
}

static int count_all(const World *sim, int material) {
    return count_in(sim, material, 0, sim->plan->plane.width, 0, sim->plan->plane.height);
}

/* Fails unless every row sleeps within so many steps. */
static void run_to_rest(World *sim, int most_steps) {
    for (int step = 0; !grains_of(sim)->activity.all_sleep; step++) {
        assert_below(step, most_steps);
        world_advance(sim, 1);
    }
}

/* Anything that a cell can be, with some walls. */
static void scatter(World *sim, uint64_t seed) {
    const double empty = 0.3 + 0.5 * test_random(&seed);
    const double walls = 0.08 * test_random(&seed);
    uint8_t *cells = grains_read_cells(grains_of(sim));
    for (size_t index = 0; index < cells_of(sim); index++) {
        const int lifted = test_random(&seed) < 0.1 ? 1 << LOOSE | 1 << RISING : 0;
        const int sand = IS_SAND | lifted | (int)(test_random(&seed) * SHADE_COUNT) << SHADE;
        cells[index] = test_random(&seed) < walls   ? IS_WALL
                       : test_random(&seed) < empty ? 0
                       : test_random(&seed) < 0.4   ? sand
                                                    : IS_WATER;
    }
    grains_write_cells(grains_of(sim), cells);
    free(cells);
}

static void assert_follows_reference(World *sim, int steps) {
    const Grains *grains = grains_of(sim);
    uint8_t *expected = grains_read_cells(grains);
    for (int step = 0; step < steps; step++) {
        grains_reference_tick(&grains->board, expected, (uint32_t)sim->settings->seed,
                              (uint32_t)level_of(sim)->planar.plane.ticks);
        world_advance(sim, 1);
    }
    uint8_t *found = grains_read_cells(grains);
    assert_memory_equal(found, expected, cells_of(sim));
    free(found);
    free(expected);
}

/* The reference never sleeps, so this also shows that sleep changes nothing. */
TEST(the_kernels_follow_the_reference_to_the_bit) {
    const struct {
        int width, height;
        const char *sides;
    } worlds[] = {
        {150, 40, ""},
        {128, 33, "'z_min': 'open', 'x_min': 'periodic', 'x_max': 'periodic'"},
        {70, 37, "'z_min': 'periodic', 'z_max': 'periodic'"},
        {65, 36,
         "'z_min': 'periodic', 'z_max': 'periodic', 'x_min': 'periodic', 'x_max': 'periodic'"},
    };
    for (size_t index = 0; index < COUNT_OF(worlds); index++) {
        World *sim = make(worlds[index].width, worlds[index].height, worlds[index].sides, "");
        for (uint64_t seed = 0; seed < 4; seed++) {
            scatter(sim, seed + 10 * index);
            assert_follows_reference(sim, 3);
            assert_follows_reference(sim, 30);
            assert_follows_reference(sim, 300);
        }
        world_free(sim);
    }
}

static void turn_over(World *sim) {
    uint8_t *cells = grains_read_cells(grains_of(sim));
    for (size_t low = 0, high = cells_of(sim) - 1; low < high; low++, high--) {
        const uint8_t kept = cells[low];
        cells[low] = cells[high];
        cells[high] = kept;
    }
    grains_write_cells(grains_of(sim), cells);
    free(cells);
}

/* The world is turned over now and then, or it would sleep through most of its 10,000 steps. */
TEST(no_material_is_made_or_lost) {
    World *sim = make(100, 60, "'x_min': 'wall', 'x_max': 'wall', 'z_max': 'wall'", "");
    for (uint64_t seed = 1; seed <= 3; seed++) {
        scatter(sim, seed);
        const Outcome before = world_measure(sim);
        for (int turn = 0; turn < 50; turn++) {
            world_advance(sim, 200);
            assert_int_equal(count_all(sim, IS_SAND), before.tallies[0].count);
            assert_int_equal(count_all(sim, IS_WATER), before.tallies[1].count);
            assert_int_equal(count_all(sim, IS_WALL), before.tallies[2].count);
            turn_over(sim);
        }
    }
    world_free(sim);
}

TEST(a_poured_pile_is_symmetric_and_stands_at_45_degrees) {
    for (int width = 200; width <= 256; width += 28) {
        const int middle = width / 2;
        char *spout = string_format("{'name': 'spout', 'position': [%d, 0, 95], "
                                    "'emitter': {'radius': 2, 'material': 'sand', 'flow': 40}}",
                                    middle);
        World *sim = make(width, 100, "", spout);
        world_advance(sim, 4000);
        flurry_error error;
        assert_ok(
            events_command(&sim->events, &(Command){COMMAND_REMOVE, .name = "spout"}, &error));
        run_to_rest(sim, 2000);
        const int left = count_in(sim, IS_SAND, 0, middle, 0, 100);
        const int right = count_in(sim, IS_SAND, middle, width, 0, 100);
        print_message("%d grains on the left, and %d on the right\n", left, right);
        assert_below(3000, left + right);
        assert_near(left, right, 0.02 * left);
        assert_near(count_in(sim, IS_SAND, middle, middle + 1, 0, 100), sqrt(left + right), 2);
        world_free(sim);
        free(spout);
    }
}

TEST(nothing_passes_a_diagonal_of_single_cells) {
    enum { WIDTH = 140, HEIGHT = 100 };
    World *sim = make(WIDTH, HEIGHT, "", "");
    float *materials = array_new((size_t)WIDTH * HEIGHT, sizeof *materials);
    uint64_t seed = 1;
    int inside = 0;
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        const int over = index / WIDTH - (abs(index % WIDTH - 70) + 10);
        materials[index] = over == 0  ? FLURRY_MATERIAL_WALL
                           : over > 0 ? floor(3 * test_random(&seed))
                                      : 0;
        inside += over > 0 && materials[index] > 0;
    }
    flurry_error error;
    assert_ok(flurry_sim_write_field(sim, "material", materials, cells_of(sim), &error));
    run_to_rest(sim, 5000);
    assert_ok(flurry_sim_read_field(sim, "material", materials, cells_of(sim), &error));
    for (int index = 0; index < WIDTH * HEIGHT; index++) {
        inside -= index / WIDTH > abs(index % WIDTH - 70) + 10 && materials[index] > 0;
    }
    assert_int_equal(inside, 0);
    free(materials);
    world_free(sim);
}

TEST(thin_solids_and_fills_hold_water_at_any_angle) {
    World *sim =
        make(150, 80, "",
             "{'position': [75, 0, 10], 'rotation': [0, 50, 0], 'box': {'size': [0.1, 1, 90]}},"
             "{'position': [77, 0, 9], 'rotation': [0, -33, 0], "
             " 'fill': {'material': 'wall', 'size': [0.1, 90]}},"
             "{'position': [75, 0, 40], 'fill': {'material': 'water', 'size': [30, 20]}}");
    run_to_rest(sim, 2000);
    assert_int_equal(count_in(sim, IS_WATER, 0, 150, 10, 80), 600);
    world_free(sim);
}

TEST(a_fill_with_edges_on_the_centres_of_cells_keeps_its_size_or_its_symmetry) {
    for (int side = 1; side < 24; side += 4) {
        char *entities = string_format(
            "{'position': [15, 0, 2.5], 'fill': {'material': 'wall', 'size': [%d, %d]}},"
            "{'position': [50.5, 0, 2.5], 'fill': {'material': 'wall', 'size': [%d, %d], 'round': "
            "true}}",
            side, side, side + 1, side + 1);
        World *sim = make(70, 30, "", entities);
        assert_int_equal(count_in(sim, IS_WALL, 0, 30, 0, 30), side * side);
        assert_int_equal(count_in(sim, IS_WALL, 30, 50, 0, 30),
                         count_in(sim, IS_WALL, 51, 70, 0, 30));
        world_free(sim);
        free(entities);
    }
}

/* From the lowest surface of the water to the highest, among the columns that have any. */
static int unevenness(const World *sim) {
    uint8_t *cells = grains_read_cells(grains_of(sim));
    const PlaneShape *shape = &sim->plan->plane;
    int lowest = shape->height;
    int highest = 0;
    for (int x = 0; x < shape->width; x++) {
        int z = shape->height;
        while (z > 0 && !(cells[(z - 1) * shape->width + x] & IS_WATER)) {
            z--;
        }
        lowest = z > 0 ? min_int(lowest, z) : lowest;
        highest = max_int(highest, z);
    }
    free(cells);
    return highest - lowest;
}

TEST(water_comes_level_and_sleeps_until_it_is_disturbed) {
    const char *const basins[] = {
        "",
        "{'position': [0, 0, -1], 'rotation': [0, 4, 0], 'box': {'size': [700, 1, 20]}},",
        ("{'position': [200, 0, 0], 'fill': {'material': 'wall', 'size': [400, 30]}},"
         "{'position': [200, 0, 2], 'fill': {'material': 'empty', 'size': [400, 56], 'round': "
         "true}},"),
    };
    for (size_t index = 0; index < COUNT_OF(basins); index++) {
        char *entities = string_format(
            "%s{'position': [45, 0, 30], 'fill': {'material': 'water', 'size': [62, 50]}}",
            basins[index]);
        World *sim = make(400, 80, "", entities);
        run_to_rest(sim, 3000);
        print_message("level after %d steps\n", (int)sim->info->steps);
        assert_below(unevenness(sim), 2);
        assert_int_equal(count_all(sim, IS_WATER), 62 * 50);

        world_splat(sim, (flurry_splat){.position = {200, 0, 60},
                                        .radius = 12,
                                        .material = FLURRY_MATERIAL_WATER});
        world_advance(sim, 1);
        assert_below(20, unevenness(sim));
        run_to_rest(sim, 3000);
        assert_below(unevenness(sim), 2);
        world_free(sim);
        free(entities);
    }
}

TEST(no_pillar_is_left_standing_over_an_outlet) {
    for (int run = 0; run < 4; run++) {
        const int outlet = run % 2 ? 4 : 16;
        char *entities = string_format(
            "{'position': [50, 0, 10], 'fill': {'material': 'wall', 'size': [100, 2]}},"
            "{'position': [50, 0, 10], 'fill': {'material': 'empty', 'size': [%d, 2]}},"
            "{'position': [50, 0, 12], 'fill': {'material': '%s', 'size': [100, 100]}}",
            outlet, run / 2 ? "water" : "sand");
        World *sim = make(100, 120, "'z_min': 'open'", entities);
        world_advance(sim, 4800 / outlet);
        assert_in_range(count_all(sim, IS_SAND | IS_WATER), 4000, 9000);
        int surface = 120;
        while (count_in(sim, IS_SAND | IS_WATER, 66, 70, surface - 1, surface) == 0) {
            surface--;
        }
        assert_int_equal(count_in(sim, IS_SAND | IS_WATER, 42, 58, surface + 2, 120), 0);
        world_free(sim);
        free(entities);
    }
}

TEST(sand_sinks_through_water) {
    World *sim =
        make(40, 60, "",
             "{'position': [20, 0, 0], 'fill': {'material': 'water', 'size': [40, 20]}},"
             "{'position': [20, 0, 20], 'fill': {'material': 'sand', 'size': [40, 1, 10]}}");
    run_to_rest(sim, 1000);
    assert_int_equal(count_in(sim, IS_SAND, 0, 40, 0, 13), 400);
    assert_int_equal(count_in(sim, IS_WATER, 0, 40, 7, 30), 800);
    world_free(sim);
}

TEST(only_the_rows_that_are_disturbed_wake) {
    World *sim = make(40, 60, "",
                      "{'position': [20, 0, 0], 'fill': {'material': 'sand', 'size': [40, 30]}}");
    run_to_rest(sim, 200);
    world_splat(sim, (flurry_splat){
                         .position = {20, 0, 50}, .radius = 2, .material = FLURRY_MATERIAL_SAND});
    world_advance(sim, 2);
    float awake[60 * 40];
    flurry_error error;
    assert_ok(flurry_sim_read_field(sim, "awake", awake, cells_of(sim), &error));
    for (size_t z = 0; z < 60; z++) {
        assert_true(z == 48 ? awake[40 * z] : !awake[40 * z] || (z > 42 && z < 54));
    }
    assert_int_equal(level_of(sim)->wind.step_control.steps, 0);
    world_free(sim);
}

TEST(a_brush_erases_all_but_solids_and_a_spawned_fill_is_laid) {
    World *sim = make(40, 60, "",
                      "{'name': 'block', 'position': [10, 0, 0], 'box': {'size': [10, 1, 10]}},"
                      "{'name': 'later', 'enabled': false, 'position': [30, 0, 20], "
                      " 'fill': {'material': 'water', 'size': [4, 5]}},"
                      "{'position': [30, 0, 0], 'fill': {'material': 'wall', 'size': [10, 10]}},"
                      "{'position': [20, 0, 0], 'fill': {'material': 'sand', 'size': [40, 10]}}");
    assert_int_equal(count_all(sim, IS_SAND), 200);
    world_splat(sim, (flurry_splat){.radius = 1e6, .material = FLURRY_MATERIAL_EMPTY});
    world_advance(sim, 1);
    assert_int_equal(count_all(sim, IS_SAND | IS_WALL), 100);
    flurry_error error;
    assert_ok(events_command(&sim->events, &(Command){COMMAND_REMOVE, .name = "block"}, &error));
    assert_ok(events_command(&sim->events, &(Command){COMMAND_SPAWN, .name = "later"}, &error));
    assert_int_equal(count_all(sim, IS_WALL), 0);
    assert_int_equal(count_all(sim, IS_WATER), 20);
    world_free(sim);
}

static World *make_windy(double speed, const char *material, double width, double height) {
    return world_make(
        "{'domain': {'size': [12, 4], 'cell': 0.25}, 'grains': {'threshold': 5}, "
        "'wind': {'speed': %g, 'profile': 'uniform', 'turbulence': 'none'}, 'entities': "
        "[{'position': [3.01, 0, 0], 'fill': {'material': '%s', 'size': [%g, %g]}}]}",
        speed, material, width, height);
}

TEST(a_wall_one_grain_thick_turns_the_wind_and_a_dam_does_not_break_it) {
    World *sim = make_windy(2, "wall", 0.01, 1.5);
    world_advance(sim, 150);
    assert_near(world_wind_at(sim, 3, 0, 0.6).x, 0, 0.1);
    assert_below(2.5, world_wind_at(sim, 3, 0, 2.5).x);
    world_free(sim);
    sim = make_windy(8, "wall", 0.01, 4);
    world_advance(sim, 300);
    assert_near(world_wind_at(sim, 8, 0, 2).x, 8, 0.5);
    world_free(sim);
}

TEST(a_pile_stops_the_wind_and_only_wind_above_the_threshold_takes_it) {
    const struct {
        double speed;
        bool feels, moves;
    } cases[] = {{2, true, false}, {8, false, false}, {8, true, true}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        World *sim = make_windy(cases[index].speed, "sand", 2, 0.5);
        flurry_error error;
        assert_ok(flurry_sim_set_feature(sim, "grains_feel_wind", false, &error));
        world_advance(sim, 100);
        assert_near(world_wind_at(sim, 3, 0, 0.125).x, 0, 0.05 * cases[index].speed);
        assert_ok(flurry_sim_set_feature(sim, "grains_feel_wind", cases[index].feels, &error));
        world_advance(sim, 200);
        const int stayed = count_in(sim, IS_SAND, 0, 76, 0, 64);
        assert_in_range(stayed, cases[index].moves ? 0 : 256, cases[index].moves ? 200 : 256);
        assert_int_equal(count_in(sim, IS_SAND, 0, 20, 0, 64), 0);
        world_free(sim);
    }
}

TEST(a_seed_gives_its_own_state_again) {
    uint64_t hashes[3];
    for (int run = 0; run < 3; run++) {
        World *sim = world_make(
            "{'domain': {'size': [8, 4], 'cell': 0.25}, 'seed': %d, 'grains': {}, "
            "'wind': {'turbulence': 'none'}, 'time': {'duration': 1}, 'entities': "
            "[{'position': [4, 0, 3], 'emitter': {'radius': 0.3, 'material': 'water'}}]}",
            run / 2);
        world_run_to_end(sim);
        assert_int_equal(sim->info->steps, 120);
        assert_int_equal(level_of(sim)->planar.plane.ticks, 120);
        hashes[run] = world_measure(sim).hash;
        world_free(sim);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_kernels_follow_the_reference_to_the_bit),
        cmocka_unit_test(no_material_is_made_or_lost),
        cmocka_unit_test(a_poured_pile_is_symmetric_and_stands_at_45_degrees),
        cmocka_unit_test(nothing_passes_a_diagonal_of_single_cells),
        cmocka_unit_test(thin_solids_and_fills_hold_water_at_any_angle),
        cmocka_unit_test(a_fill_with_edges_on_the_centres_of_cells_keeps_its_size_or_its_symmetry),
        cmocka_unit_test(water_comes_level_and_sleeps_until_it_is_disturbed),
        cmocka_unit_test(no_pillar_is_left_standing_over_an_outlet),
        cmocka_unit_test(sand_sinks_through_water),
        cmocka_unit_test(only_the_rows_that_are_disturbed_wake),
        cmocka_unit_test(a_brush_erases_all_but_solids_and_a_spawned_fill_is_laid),
        cmocka_unit_test(a_wall_one_grain_thick_turns_the_wind_and_a_dam_does_not_break_it),
        cmocka_unit_test(a_pile_stops_the_wind_and_only_wind_above_the_threshold_takes_it),
        cmocka_unit_test(a_seed_gives_its_own_state_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
