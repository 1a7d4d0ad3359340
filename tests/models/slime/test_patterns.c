/* What the agents build, each time against a world that lacks the cause. */
#include "models/slime/dish.h"

/* Marks the cells above a level that are joined to `start`, and returns their sum. */
static double flood(const float *trail, double level, int start, bool *reached) {
    int *queue = array_new(CELLS, sizeof *queue);
    int count = 0;
    double sum = 0;
    if (trail[start] > level && !reached[start]) {
        reached[queue[count++] = start] = true;
    }
    for (int next = 0; next < count; next++) {
        const int cell = queue[next];
        const int beside[] = {cell % WIDTH > 0 ? cell - 1 : -1,
                              cell % WIDTH < WIDTH - 1 ? cell + 1 : -1, cell - WIDTH, cell + WIDTH};
        sum += trail[cell];
        for (size_t side = 0; side < COUNT_OF(beside); side++) {
            const int other = beside[side];
            if (other >= 0 && other < CELLS && !reached[other] && trail[other] > level) {
                reached[queue[count++] = other] = true;
            }
        }
    }
    free(queue);
    return sum;
}

/* Veins are the cells with over 1.5 times the mean trail. */
typedef struct Network {
    double joined; /* the share of all trail that is in the heaviest piece of veins */
    int meshes;    /* gaps of over 100 cells between them */
} Network;

static Network grow_network(int seed, double sensor_distance) {
    World *sim = world_make(TORUS "'seed': %d, 'slime': {'agents': 10000, 'room': 10000, "
                                  "'species': [{'sensor_distance': %g}]}}",
                            seed, sensor_distance);
    world_advance(sim, 300);
    const double total = dish_total(sim, "trail", 0);
    const double level = 1.5 * total / CELLS;
    float *trail = dish_read(sim, "trail", 0);
    bool *reached = array_new(CELLS, sizeof *reached);
    Network network = {0};
    for (int cell = 0; cell < CELLS; cell++) {
        network.joined = fmax(network.joined, flood(trail, level, cell, reached) / total);
    }
    for (int cell = 0; cell < CELLS; cell++) {
        trail[cell] = 1;
    }
    for (int cell = 0; cell < CELLS; cell++) {
        network.meshes += flood(trail, 0, cell, reached) > 100;
    }
    free(reached);
    free(trail);
    world_free(sim);
    return network;
}

TEST(agents_that_sense_form_a_network) {
    for (int seed = 0; seed < (test_is_deep() ? 3 : 1); seed++) {
        const Network sensing = grow_network(seed, 12);
        const Network blind = grow_network(seed, 0);
        print_message("joined: %.3f in %d meshes, and blind %.3f in %d\n", sensing.joined,
                      sensing.meshes, blind.joined, blind.meshes);
        assert_below(0.4, sensing.joined);
        assert_below(5, sensing.meshes);
        assert_below(blind.joined, 0.05);
    }
}

/* The cosine between two species' trails: 1 if they are alike, and 0 if they never meet. */
static double overlap_of(const char *keys) {
    World *sim = world_make(
        TORUS "'slime': {'agents': 12000, 'room': 12000, 'species_count': 2, %s}}", keys);
    world_advance(sim, 300);
    float *a = dish_read(sim, "trail", 0);
    float *b = dish_read(sim, "trail", 1);
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        ab += a[cell] * b[cell];
        aa += a[cell] * a[cell];
        bb += b[cell] * b[cell];
    }
    free(b);
    free(a);
    world_free(sim);
    return ab / sqrt(aa * bb);
}

TEST(species_separate_unless_all_are_white) {
    const double repelled = overlap_of("'repulsion': 1");
    const double indifferent = overlap_of("'repulsion': 0");
    const double white = overlap_of("'all_white': true");
    print_message("overlap: %.3f, indifferent %.3f, white %.3f\n", repelled, indifferent, white);
    assert_below(repelled, 0.6 * indifferent);
    assert_below(0.9, white);
}

/* The weakest trail on the strongest way between two places, over the mean trail. The places are
 * discs, as agents turn back at a food's rim. */
static double link_between(int seed, double food) {
    enum { RIM = 10 };
    static const int ends[2][2] = {{70, 90}, {185, 70}};
    World *sim =
        world_make(DISH "'seed': %d, 'slime': {'agents': 4000, 'room': 4000}, 'entities': ["
                        "{'position': [%d, 0, %d], 'emitter': {'radius': 6, 'food': %g}}, "
                        "{'position': [%d, 0, %d], 'emitter': {'radius': 6, 'food': %g}}]}",
                   seed, ends[0][0], ends[0][1], food, ends[1][0], ends[1][1], food);
    world_advance(sim, 1200);
    const double mean = dish_total(sim, "trail", 0) / CELLS;
    float *trail = dish_read(sim, "trail", 0);
    for (int cell = 0; cell < 2 * CELLS; cell++) {
        const int *end = ends[cell / CELLS];
        const int row = cell % CELLS / WIDTH;
        if (hypot(cell % WIDTH - end[0], row - end[1]) < RIM) {
            trail[cell % CELLS] = INFINITY;
        }
    }
    double level = 0;
    for (int bit = 5; bit > -10; bit--) {
        bool *reached = array_new(CELLS, sizeof *reached);
        flood(trail, level + ldexp(1, bit), ends[0][0] + ends[0][1] * WIDTH, reached);
        level += reached[ends[1][0] + ends[1][1] * WIDTH] * ldexp(1, bit);
        free(reached);
    }
    free(trail);
    world_free(sim);
    return level / mean;
}

/* A network may join two places by chance, so the worlds without food are taken together. */
TEST(a_trail_joins_two_foods) {
    double gain = 0;
    for (int seed = 0; seed < 3; seed++) {
        const double fed = link_between(seed, 5);
        const double unfed = link_between(seed, 0);
        print_message("link: %.1f times the mean, and without food %.1f\n", fed, unfed);
        assert_below(15, fed);
        gain += fed - 3 * unfed;
    }
    assert_below(0, gain);
}

/* Each wall is thinner than a cell, and leaves the middle, where agents are born, on its left. */
TEST(nothing_gets_through_a_thin_wall) {
    for (int degrees = 0; degrees <= 45; degrees += 15) {
        World *sim =
            world_make(DISH "'slime': {'agents': 4000, 'room': 4000, 'spawn': 'point', "
                            "'speed_limit': 2000, 'species': [{'sensor_distance': 0}]}, "
                            "'entities': [{'name': 'pivot', 'position': [150, 0, 80], "
                            "'rotation': [0, %d, 0]}, {'parent': 'pivot', 'position': [0, 0, "
                            "-200], 'box': {'size': [0.3, 9, 400]}}]}",
                       degrees);
        world_advance(sim, 150);
        float *trail = dish_read(sim, "trail", 0);
        double near_side = 0;
        for (int cell = 0; cell < CELLS; cell++) {
            const int row = cell / WIDTH;
            const double beyond = (cell % WIDTH + 0.5 - 150) * cos_degrees(degrees) -
                                  (row + 0.5 - 80) * sin_degrees(degrees);
            assert_that(beyond < 0 || trail[cell] == 0, "a trail in cell %d", cell);
            near_side += beyond > -5 ? trail[cell] : 0;
        }
        assert_below(10, near_side);
        free(trail);
        world_free(sim);
    }
}

TEST(a_drawn_wall_is_avoided_until_it_is_erased) {
    World *sim = world_make(TORUS "'slime': {'agents': 10000, 'room': 10000}}");
    world_advance(sim, 30);
    world_splat(sim, (flurry_splat){.position = {128, 0, 80}, .radius = 30, .wall = 1});
    world_advance(sim, 60);
    assert_true(dish_sum(sim, "trail", 0, 108, 60, 148, 100) == 0);
    assert_true(dish_sum(sim, "agents", 0, 108, 60, 148, 100) == 0);
    assert_below(9000, dish_total(sim, "agents", 0));
    world_splat(sim, (flurry_splat){.position = {128, 0, 80}, .radius = 30, .wall = -1});
    world_advance(sim, 60);
    assert_below(10, dish_sum(sim, "agents", 0, 108, 60, 148, 100));
    world_free(sim);
}

/* The lower half of the air blows west at 20 m/s, and the upper half east at 45. */
static void shear_wind(World *sim) {
    flurry_error error;
    const flurry_field_info *field = flurry_sim_field(sim, "velocity");
    float *velocity = array_new(field->count, sizeof *velocity);
    for (size_t index = 0; index < field->count; index += AXIS_COUNT) {
        velocity[index] = index < field->count / 2 ? -20 : 45;
    }
    assert_ok(flurry_sim_write_field(sim, "velocity", velocity, field->count, &error));
    free(velocity);
}

/* The x of a blot of trail that started at x = 240.5, after half a second of that wind. */
static double blot_after_wind(int row, bool is_felt) {
    flurry_error error;
    World *sim = world_make(TORUS "'slime': {'agents': 0, 'room': 1, 'decay': 0}, 'features': "
                                  "{'slime_feels_wind': %s}}",
                            is_felt ? "true" : "false");
    shear_wind(sim);
    float *trails = array_new(CELLS, MOST_SPECIES * sizeof *trails);
    trails[(size_t)(240 + row * WIDTH) * MOST_SPECIES] = 64;
    assert_ok(flurry_sim_write_field(sim, "trail", trails, (size_t)CELLS * MOST_SPECIES, &error));
    free(trails);
    while (level_of(sim)->planar.plane.ticks < 30) {
        world_advance(sim, 1);
    }
    float *trail = dish_read(sim, "trail", 0);
    int peak = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        peak = trail[cell] > trail[peak] ? cell : peak;
    }
    assert_int_equal(peak / WIDTH, row);
    assert_near(dish_total(sim, "trail", 0), 64, 1);
    free(trail);
    world_free(sim);
    return peak % WIDTH + 0.5;
}

TEST(the_wind_carries_the_trail_if_it_is_felt) {
    assert_near(blot_after_wind(40, true), 240.5 - 10, 1);
    assert_near(blot_after_wind(120, true), 240.5 + 22.5 - WIDTH, 1);
    assert_near(blot_after_wind(120, false), 240.5, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_that_sense_form_a_network),
        cmocka_unit_test(species_separate_unless_all_are_white),
        cmocka_unit_test(a_trail_joins_two_foods),
        cmocka_unit_test(nothing_gets_through_a_thin_wall),
        cmocka_unit_test(a_drawn_wall_is_avoided_until_it_is_erased),
        cmocka_unit_test(the_wind_carries_the_trail_if_it_is_felt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
