/* What the slime's tests share. */
#ifndef MODELS_SLIME_DISH_H
#define MODELS_SLIME_DISH_H

#include "flurry/flurry.h"
#include "support/world.h"

/* The trail's cells are 1 m, so that places and cells are the same numbers. */
enum { WIDTH = 256, HEIGHT = 160, CELLS = WIDTH * HEIGHT };

#define DISH "{'domain': {'size': [256, 160], 'cell': 4}, 'wind': {'turbulence': 'none'}, "
#define TORUS                                                                                  \
    "{'domain': {'size': [256, 160], 'cell': 4, 'boundaries': {'x_min': 'periodic', "          \
    "'x_max': 'periodic', 'z_min': 'periodic', 'z_max': 'periodic'}}, 'wind': {'turbulence': " \
    "'none'}, "

/* One component of a field, which the caller frees. */
static inline float *dish_read(World *sim, const char *name, int component) {
    flurry_error error;
    const flurry_field_info *field = flurry_sim_field(sim, name);
    assert_that(field && field->count == (size_t)CELLS * field->components, "no field %s", name);
    float *values = array_new(field->count, sizeof *values);
    assert_ok(flurry_sim_read_field(sim, name, values, field->count, &error));
    for (int cell = 0; cell < CELLS; cell++) {
        values[cell] = values[cell * field->components + component];
    }
    return values;
}

/* Its sum over the cells from (x0, z0) up to (x1, z1). */
static inline double dish_sum(World *sim, const char *name, int component, int x0, int z0, int x1,
                              int z1) {
    float *values = dish_read(sim, name, component);
    double sum = 0;
    for (int z = z0; z < z1; z++) {
        for (int x = x0; x < x1; x++) {
            sum += values[x + z * WIDTH];
        }
    }
    free(values);
    return sum;
}

static inline double dish_total(World *sim, const char *name, int component) {
    return dish_sum(sim, name, component, 0, 0, WIDTH, HEIGHT);
}

#endif
