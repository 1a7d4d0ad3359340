#include "models/wind/anderson.h"

enum { START, LAST, OLDEST };

/* Tikhonov's, as a share of the diagonal. It bounds the weights where the changes are alike. */
static const double regularisation = 0.01;

double anderson_bytes(const Layout *layout) {
    return (double)layout_length(layout) * ANDERSON_DEPTH * layout_dimensions(layout) *
           sizeof(float);
}

void anderson_init(Anderson *anderson, const Projection *projection, Device *device) {
    const Grid *grid = projection->grid;
    *anderson = (Anderson){
        .projection = projection,
        .program = program_create(device, "models/wind/anderson.cl",
                                  label_format("-DDIMENSIONS=%d", grid->shape.dimensions).text)};
    for (int index = 0; index < ANDERSON_DEPTH; index++) {
        FOR_EACH_AXIS(axis, &grid->layout) {
            anderson->arrays[index][axis] =
                buffer_create(device, buffer_bytes(grid->velocity[axis]));
        }
    }
    anderson_restart(anderson);
}

void anderson_restart(Anderson *anderson) {
    const Grid *grid = anderson->projection->grid;
    anderson->results = 0;
    FOR_EACH_AXIS(axis, &grid->layout) {
        buffer_copy(anderson->arrays[START][axis], grid->velocity[axis],
                    buffer_bytes(grid->velocity[axis]));
        buffer_clear(anderson->arrays[LAST][axis]);
        buffer_clear(anderson->arrays[OLDEST][axis]);
    }
}

static void find_products(Anderson *anderson) {
    const Projection *projection = anderson->projection;
    const Grid *grid = projection->grid;
    for (int index = 0; index < ANDERSON_DEPTH; index++) {
        buffer_clear(grid->scratch[index]);
    }
    FOR_EACH_AXIS(axis, &grid->layout) {
        LAUNCH(anderson->program, "add_products", range_cells(&grid->layout), LAYOUT(&grid->layout),
               grid->scratch[0], grid->scratch[1], grid->scratch[2], grid->velocity[axis],
               anderson->arrays[START][axis], anderson->arrays[LAST][axis],
               anderson->arrays[OLDEST][axis], projection_air(projection));
    }
    float sums[ANDERSON_DEPTH] = {0};
    for (int index = 0; index < ANDERSON_DEPTH; index++) {
        grid_reduce_sum(grid, grid->scratch[index],
                        (Slot){projection->scalars, SCALAR_SUMS + index});
    }
    buffer_read(projection->scalars, SCALAR_SUMS * sizeof *sums, sums, sizeof sums);
    for (int row = ANDERSON_DEPTH - 1; row >= 0; row--) {
        for (int column = ANDERSON_DEPTH - 1; column >= 0; column--) {
            anderson->products[row][column] =
                row && column ? anderson->products[row - 1][column - 1] : sums[row + column];
        }
    }
}

/* They sum to 1, and are in proportion to the inverse of the products' matrix times ones: by
 * Cramer's rule, the sums of its cofactors' rows. */
static Vec3 find_weights(const Anderson *anderson) {
    Vec3 rows[ANDERSON_DEPTH];
    for (int row = 0; row < ANDERSON_DEPTH; row++) {
        for (int column = 0; column < ANDERSON_DEPTH; column++) {
            const bool are_known = row < anderson->results && column < anderson->results;
            rows[row].at[column] = are_known ? anderson->products[row][column] /
                                                   anderson->products[0][0] *
                                                   (1 + (row == column) * regularisation)
                                             : row == column;
        }
    }
    const Vec3 ones = vec3(1, anderson->results > 1, anderson->results > 2);
    const Vec3 weights = vec3(vec3_dot(ones, vec3_cross(rows[1], rows[2])),
                              vec3_dot(ones, vec3_cross(rows[2], rows[0])),
                              vec3_dot(ones, vec3_cross(rows[0], rows[1])));
    const double sum = weights.x + weights.y + weights.z;
    return sum > 0 && isfinite(sum) ? vec3_scale(weights, 1 / sum) : vec3(1, 0, 0);
}

void anderson_mix(Anderson *anderson) {
    const Grid *grid = anderson->projection->grid;
    anderson->results++;
    find_products(anderson);
    const Vec3 weights = find_weights(anderson);
    FOR_EACH_AXIS(axis, &grid->layout) {
        LAUNCH(anderson->program, "mix_results", range_faces(&grid->layout), LAYOUT(&grid->layout),
               grid->velocity[axis], anderson->arrays[START][axis], anderson->arrays[LAST][axis],
               anderson->arrays[OLDEST][axis], weights.at[LAST], weights.at[OLDEST]);
    }
    boundary_fill(anderson->projection->conditions, grid->velocity, 1);
}
