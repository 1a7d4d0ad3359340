#include "models/state_hash.h"
#include "support/test.h"

typedef struct NoisyGrid {
    Grid grid;
    float *values;
    Buffer *result;
} NoisyGrid;

/* Whole numbers from -3 to 3, whose sums are exact, in scratch[0]. */
static NoisyGrid noisy_make(GridShape shape) {
    flurry_error error;
    Device *device = NULL;
    assert_ok(device_create(NULL, &(Notifier){0}, &device, &error));
    NoisyGrid noisy = {.result = buffer_create(device, sizeof(float))};
    grid_init(&noisy.grid, device, &shape);
    const size_t count = layout_cells(&noisy.grid.layout);
    noisy.values = array_new(count, sizeof *noisy.values);
    assert_that(noisy.values, "out of memory");
    uint64_t seed = 5;
    for (size_t index = 0; index < count; index++) {
        noisy.values[index] = (float)floor(7 * test_random(&seed)) - 3;
    }
    grid_scatter(&noisy.grid, noisy.grid.scratch[0], CELL_CENTRED, noisy.values);
    return noisy;
}

static float read_float(const Buffer *buffer, ptrdiff_t index) {
    float value = -1;
    buffer_read(buffer, index * sizeof value, &value, sizeof value);
    return value;
}

static void noisy_free(NoisyGrid *noisy) {
    flurry_error error;
    assert_ok(device_check(noisy->grid.device, &error));
    device_destroy(noisy->grid.device);
    free(noisy->values);
}

TEST(reductions_see_every_cell_once) {
    const GridShape shapes[] = {
        {3, {2, 2, 2}, .cell = 1}, {2, {37, 1, 5}, .cell = 1}, {3, {131, 97, 103}, .cell = 1}};
    for (size_t index = 0; index < COUNT_OF(shapes); index++) {
        NoisyGrid noisy = noisy_make(shapes[index]);
        const Grid *grid = &noisy.grid;
        const Slot slot = {noisy.result, 0};
        double sum = 0;
        double squares = 0;
        for (size_t cell = 0; cell < layout_cells(&grid->layout); cell++) {
            sum += noisy.values[cell];
            squares += noisy.values[cell] * noisy.values[cell];
        }
        grid_reduce_sum(grid, grid->scratch[0], slot);
        assert_near(read_float(noisy.result, 0), sum, 0);
        grid_reduce_dot(grid, grid->scratch[0], grid->scratch[0], slot);
        assert_near(read_float(noisy.result, 0), squares, 0);
        noisy_free(&noisy);
    }
}

TEST(the_largest_is_a_magnitude_and_does_not_hide_nan) {
    NoisyGrid noisy = noisy_make((GridShape){3, {33, 17, 9}, .cell = 1});
    Grid *grid = &noisy.grid;
    const float extremes[] = {-50, NAN};
    for (int index = 0; index < 2; index++) {
        noisy.values[layout_cells(&grid->layout) - 1] = extremes[index];
        grid_scatter(grid, grid->scratch[0], CELL_CENTRED, noisy.values);
        grid_reduce_largest(grid, grid->scratch[0], (Slot){noisy.result, 0});
        assert_true(index ? isnan(read_float(noisy.result, 0)) : read_float(noisy.result, 0) == 50);
    }
    noisy_free(&noisy);
}

TEST(exchange_wraps_periodic_axes_only_and_the_hash_ignores_ghosts) {
    NoisyGrid noisy = noisy_make((GridShape){3, {5, 4, 3}, {1, 1, 0}, .cell = 1});
    Grid *grid = &noisy.grid;
    Buffer *field = grid->scratch[0];
    const FieldSpec rows[] = {{"field", NULL, AT_CELLS, FIELD_STATE, FIELD_MEMBER(Grid, scratch)},
                              {0}};
    const FieldSet *fields = &(FieldSet){&(FieldTable){"test", rows}, grid, .grid = grid};
    const uint64_t other = state_hash(grid, &fields, 1);
    noisy.values[3] = 9;
    grid_scatter(grid, field, CELL_CENTRED, noisy.values);
    const uint64_t before = state_hash(grid, &fields, 1);
    grid_exchange(grid, &grid->layout, field);
    assert_near(read_float(field, layout_at(&grid->layout, -2, 4, 0)), 9, 0);
    assert_near(read_float(field, layout_at(&grid->layout, 3, 0, -1)), 0, 0);
    grid_extend(grid, field);
    assert_near(read_float(field, layout_at(&grid->layout, 3, 0, -1)), 9, 0);
    assert_true(state_hash(grid, &fields, 1) == before && before != other);
    noisy_free(&noisy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reductions_see_every_cell_once),
        cmocka_unit_test(the_largest_is_a_magnitude_and_does_not_hide_nan),
        cmocka_unit_test(exchange_wraps_periodic_axes_only_and_the_hash_ignores_ghosts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
