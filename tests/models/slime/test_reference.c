#include "models/slime/dish.h"
#include "models/slime/maps.h"
#include "models/slime/reference.h"

static void assert_same(const Slime *slime, const Buffer *buffer, const void *expected) {
    void *found = maps_download(slime, buffer);
    assert_memory_equal(found, expected, buffer_bytes(buffer));
    free(found);
}

static void assert_same_trail(const Slime *slime, const Colony *colony, int species) {
    uint32_t *found = maps_download(slime, slime->trails[species]);
    for (int z = 0; z < slime->plane->shape.height; z++) {
        const ptrdiff_t row = layout_at(&slime->map, 0, 0, z);
        assert_memory_equal(found + row, colony->trails[species] + row,
                            slime->plane->shape.width * sizeof *found);
    }
    free(found);
}

/* Frees the world. */
static void assert_agrees(World *sim) {
    enum { TICKS = 60 };
    world_splat(sim, (flurry_splat){.position = {20, 0, 10}, .radius = 15, .food = 1});
    world_splat(sim, (flurry_splat){.position = {110, 0, 70}, .radius = 30, .food = 1});
    world_advance(sim, 1);
    const Slime *slime = level_of(sim)->planar.self;
    Colony colony;
    assert_true(colony_copy(&colony, slime));
    world_advance(sim, TICKS);
    for (int tick = 0; tick < TICKS; tick++) {
        colony_tick(&colony);
    }
    assert_same(slime, slime->agents.x, colony.x);
    assert_same(slime, slime->agents.z, colony.z);
    assert_same(slime, slime->agents.heading, colony.heading);
    assert_same(slime, slime->agents.belly, colony.belly);
    assert_same(slime, slime->agents.meal, colony.meal);
    assert_same(slime, slime->food, colony.food);
    for (int species = 0; species < MOST_SPECIES; species++) {
        assert_same_trail(slime, &colony, species);
    }
    colony_free(&colony);
    world_free(sim);
}

TEST(kernels_and_reference_agree_for_every_spawn_and_count_of_species) {
    static const char *const spawns[] = {"random", "point", "circle", "ring"};
    for (int index = 0; index < 4; index++) {
        assert_agrees(world_make(
            "%s 'seed': %d, 'slime': {'agents': 3001, 'room': 5000, 'spawn': '%s', 'appetite': 1, "
            "'species_count': %d, 'variety': %d}, 'entities': [{'position': [150, 0, 30], "
            "'rotation': [0, 30, 0], 'box': {'size': [5, 9, 70]}}]}",
            index % 2 ? DISH : TORUS, index, spawns[index], 4 - index, index));
    }
}

TEST(they_agree_at_the_ends_of_the_ranges) {
    assert_agrees(world_make(
        TORUS
        "'slime': {'agents': 20000, 'room': 20000, 'spawn': 'point', 'rate': 1, "
        "'trail_weight': 100, 'decay': 0, 'diffusion': 1000, 'repulsion': 4, 'appetite': 100, "
        "'speed_limit': 2000, 'turn_limit': 1e6, 'species_count': 4, 'species': "
        "[{'sensor_size': 4, 'sensor_distance': 256, 'sensor_angle': 180}, {'speed': 0}]}}"));
    assert_agrees(world_make(
        "{'domain': {'size': [28, 20], 'cell': 4, 'boundaries': {'x_min': 'periodic', 'x_max': "
        "'periodic'}}, 'wind': {'turbulence': 'none'}, 'slime': {'agents': 3, 'room': 3, 'detail': "
        "1, 'all_white': true, 'species': [{'sensor_size': 4, 'sensor_distance': 1}, {}, {}, "
        "{}]}}"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_and_reference_agree_for_every_spawn_and_count_of_species),
        cmocka_unit_test(they_agree_at_the_ends_of_the_ranges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
