#include "support/world.h"

/* Cycles that cut the largest residual by 1e-4, from a zero guess, for the undisturbed wind running
 * into the solids. */
static int cycles_for(World *sim) {
    Projection *projection = &level_of(sim)->wind.projection;
    inflow_fill_velocity(&level_of(sim)->wind.inflow, projection_conductance(projection));
    boundary_fill(&level_of(sim)->wind.conditions, level_of(sim)->grid.velocity, 1);
    projection_begin(projection);
    const double first = projection_residual(projection);
    assert_below(0, first);
    while (projection_residual(projection) > 1e-4 * first && projection->cycles < 50) {
        projection_cycle(projection);
    }
    const int cycles = projection->cycles;
    print_message("%d x %d x %d: %d cycles\n", XYZ(sim->info->cells), cycles);
    world_free(sim);
    return cycles;
}

/* A wall a tenth of a cell thick, across most of the domain. */
static int cycles_past_a_wall(int x, int y, int z, double place, double turn) {
    return cycles_for(world_make(
        "{"
        "'domain': {'size': [%d, %d, %d], 'cell': 1, 'boundaries': "
        "{'y_min': 'slip', 'y_max': 'slip'}},"
        "'wind': {'speed': 1, 'profile': 'uniform', 'initial': 'undisturbed'}, 'entities': [{"
        "'position': [%f, %f, 0], 'rotation': [0, 0, %f],"
        "'box': {'size': [0.1, %f, %f]}}]}",
        x, y, z, place * x + 1, y / 2.0, turn, 0.7 * y, 0.7 * z));
}

TEST(cycles_do_not_grow_with_the_grid_behind_a_thin_wall) {
    const double walls[][2] = {{0.5, 0}, {0.37, 33}};
    const int large = test_is_deep() ? 256 : 128;
    for (size_t index = 0; index < COUNT_OF(walls); index++) {
        const double place = walls[index][0];
        const double turn = walls[index][1];
        const int small = cycles_past_a_wall(64, 64, 64, place, turn);
        assert_in_range(small, 1, 8);
        assert_in_range(cycles_past_a_wall(97, 61, 33, place, turn), 1, small + 2);
        assert_in_range(cycles_past_a_wall(large, large, large, place, turn), 1, small + 2);
    }
}

TEST(every_kind_of_side_converges_at_odd_and_even_sizes) {
    const char *const sides[] = {"periodic", "wall", "open"};
    const char *const sizes[] = {"97, 61, 33", "64, 64, 64", "200, 30", "45, 51"};
    for (size_t index = 0; index < COUNT_OF(sides) * COUNT_OF(sizes); index++) {
        const char *side = sides[index % COUNT_OF(sides)];
        World *sim =
            world_make("{'domain': {'size': [%s], 'cell': 1,"
                       "'boundaries': {'x_min': '%s', 'x_max': '%s', 'y_min': '%s', 'y_max': '%s'}"
                       "}, 'wind': {'speed': 1, 'from': 240, 'initial': 'undisturbed'},"
                       "'entities': [{'position': [3, 2, 8], 'sphere': {'radius': 12}}]}",
                       sizes[index / COUNT_OF(sides)], side, side, side, side);
        assert_in_range(cycles_for(sim), 1, 8);
    }
}

TEST(so_do_flat_grids_and_those_with_a_periodic_top) {
    const char *const domains[] = {
        "[200, 190, 2]", "[45, 44, 40], 'boundaries': {'z_min': 'periodic', 'z_max': 'periodic'}"};
    for (size_t index = 0; index < COUNT_OF(domains); index++) {
        assert_in_range(
            cycles_for(world_make(
                "{'domain': {'cell': 1, 'size': %s},"
                "'wind': {'speed': 1, 'profile': 'uniform', 'turbulence': 'none', 'from': 240},"
                "'entities': [{'position': [20, 20, 0], 'box': {'size': [9, 9, 1]}}]}",
                domains[index])),
            1, 8);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cycles_do_not_grow_with_the_grid_behind_a_thin_wall),
        cmocka_unit_test(every_kind_of_side_converges_at_odd_and_even_sizes),
        cmocka_unit_test(so_do_flat_grids_and_those_with_a_periodic_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
