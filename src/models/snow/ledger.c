/* Where the snow came from, and where it is. */
#include "models/snow/snow.h"
#include "scene/snow_density.h"

#include <stdlib.h>

/* Sums the word at byte `offset` of each record in a buffer. */
static double sum_words(const Grid *grid, const Buffer *buffer, size_t offset,
                        size_t record_bytes) {
    uint32_t *words = device_new_array(grid->device, buffer_bytes(buffer), 1);
    if (!words) {
        return 0;
    }
    buffer_read(buffer, 0, words, buffer_bytes(buffer));
    uint64_t sum = 0;
    for (; offset < buffer_bytes(buffer); offset += record_bytes) {
        sum += words[offset / sizeof *words];
    }
    free(words);
    return (double)grid_reduce_count(grid, sum);
}

static double count_airborne(const Snow *snow) {
    const Grid *grid = snow->snowpack.grid;
    const Saltation *saltation = &snow->saltation;
    double sum = sum_words(grid, snow->flakes.slots, offsetof(Flake, amount), sizeof(Flake));
    sum += sum_words(grid, saltation->spindrift.slots, offsetof(Flake, amount), sizeof(Flake));
    sum += sum_words(grid, saltation->fluxes, offsetof(SaltationFlux, over_edge),
                     sizeof(SaltationFlux));
    return sum +
           sum_words(grid, saltation->fluxes, offsetof(SaltationFlux, held), sizeof(SaltationFlux));
}

flurry_ledger snow_ledger(const Snow *snow) {
    const Grid *grid = snow->snowpack.grid;
    const double kg = snow_mass_of(&snow->settings->snow, pow(grid->shape.cell, 3)) / FULL_VOXEL;
    uint32_t counters[COUNTER_COUNT] = {0};
    buffer_read(snow->snowpack.counters, 0, counters, sizeof counters);
    for (int account = ACCOUNT_INITIAL; account <= ACCOUNT_LEFT; account += 2) {
        account_set(counters, account, grid_reduce_count(grid, account_get(counters, account)));
    }
    const double settled = sum_words(grid, snow->snowpack.amounts, 0, sizeof(uint32_t));
    return (flurry_ledger){
        .initial_kg = kg * (double)account_get(counters, ACCOUNT_INITIAL),
        .fallen_kg = kg * (double)account_get(counters, ACCOUNT_FALLEN),
        .blown_in_kg = kg * (double)account_get(counters, ACCOUNT_BLOWN_IN),
        .painted_kg = kg * (double)account_get(counters, ACCOUNT_PAINTED),
        .settled_kg = kg * settled,
        .airborne_kg = kg * count_airborne(snow),
        .left_kg = kg * (double)account_get(counters, ACCOUNT_LEFT),
    };
}
