#include "snow/snow.h"

#include "base/array.h"

#include <stdlib.h>

/* Cells that a flake may fall in a step. */
static const double longest_fall = 0.5;

double snow_bytes(const Layout *layout, const Storm *storm) {
    return cover_bytes(layout) + flakes_bytes(layout, storm);
}

static void lay(Snow *snow, Vec3 centre, double radius, double depth, int account) {
    Layer layer = {.radius = (float)radius,
                   .depth = (float)depth,
                   .account = account,
                   .seed = (uint32_t)snow->settings->seed + snow->layers_laid++};
    vec3_to_floats(centre, layer.centre);
    cover_lay(&snow->cover, &layer);
}

void snow_init(Snow *snow, Grid *grid, const uint16_t *ground, const Settings *settings,
               const Storm *storm) {
    *snow = (Snow){.settings = settings};
    cover_init(&snow->cover, grid, ground, settings->snow.neighbours);
    if (settings->snow.depth > 0) {
        lay(snow, vec3(0, 0, 0), INFINITY, settings->snow.depth / grid->shape.cell,
            ACCOUNT_INITIAL);
        cover_settle(&snow->cover);
    }
    flakes_init(&snow->flakes, &snow->cover, settings, storm);
}

void snow_follow_settings(Snow *snow, Storm *storm) {
    const bool had_slots = storm->capacity > 0;
    storm_follow_settings(storm, &snow->cover.grid->shape, snow->settings);
    if (!had_slots) {
        flakes_init(&snow->flakes, &snow->cover, snow->settings, storm);
        flakes_start(&snow->flakes, false);
    }
    snow->flakes.fall.flakes_per_cell = (float)storm->flakes_per_cell;
    snow->flakes.fall.amount = storm->flake_amount;
}

void snow_paint(Snow *snow, Vec3 centre, double radius, double depth) {
    lay(snow, centre, radius, depth, depth > 0 ? ACCOUNT_PAINTED : ACCOUNT_LEFT);
}

double snow_longest_step(const Snow *snow) {
    const double cell = snow->cover.grid->shape.cell;
    return snow->flakes.slots ? longest_fall * cell / snow->settings->snow.fall_speed : INFINITY;
}

/* Sums one word in every `stride` of a buffer, starting with word `first`. */
static double sum_words(Device *device, const Buffer *buffer, size_t first, size_t stride) {
    uint32_t *words = array_new(buffer_bytes(buffer), 1);
    if (!words) {
        device_fail(device, FLURRY_NO_RESOURCES, "out of memory");
        return 0;
    }
    buffer_read(buffer, 0, words, buffer_bytes(buffer));
    uint64_t sum = 0;
    for (size_t index = first; index < buffer_bytes(buffer) / sizeof *words; index += stride) {
        sum += words[index];
    }
    free(words);
    return (double)sum;
}

static double account_of(const uint32_t *counters, int account) {
    return counters[account] + ldexp(counters[account + 1], 32);
}

flurry_ledger snow_ledger(const Snow *snow) {
    const Grid *grid = snow->cover.grid;
    const double kg = snow->settings->snow.density * pow(grid->shape.cell, 3) / FULL_VOXEL;
    const size_t word = sizeof(uint32_t);
    uint32_t counters[COUNTER_COUNT] = {0};
    buffer_read(snow->cover.counters, 0, counters, sizeof counters);
    return (flurry_ledger){
        .initial_kg = kg * account_of(counters, ACCOUNT_INITIAL),
        .fallen_kg = kg * account_of(counters, ACCOUNT_FALLEN),
        .blown_in_kg = kg * account_of(counters, ACCOUNT_BLOWN_IN),
        .painted_kg = kg * account_of(counters, ACCOUNT_PAINTED),
        .settled_kg = kg * sum_words(grid->device, snow->cover.amounts, 0, 1),
        .airborne_kg = kg * sum_words(grid->device, snow->flakes.slots,
                                      offsetof(Flake, amount) / word, sizeof(Flake) / word),
        .left_kg = kg * account_of(counters, ACCOUNT_LEFT),
    };
}

void snow_list_state(const Snow *snow, FieldList *fields) {
    field_list_add(fields, (Field){"snow", FIELD_GRID, snow->cover.amounts, CELL_CENTRED});
    field_list_add(fields, (Field){"marks", FIELD_GRID, snow->cover.marks, CELL_CENTRED});
    field_list_add(fields, (Field){"flakes", FIELD_PARTICLES, snow->flakes.slots, 0});
    field_list_add(fields, (Field){"ledger", FIELD_ARRAY, snow->cover.counters, 0});
}
