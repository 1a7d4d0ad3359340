/* Where the snow came from, and where it is. */
#include "base/array.h"
#include "snow/snow.h"

#include <stdlib.h>

/* Sums the word at byte `offset` of each record in a buffer. */
static double sum_words(Device *device, const Buffer *buffer, size_t offset, size_t record_bytes) {
    uint32_t *words = array_new(buffer_bytes(buffer), 1);
    if (!words) {
        device_fail(device, FLURRY_NO_RESOURCES, "out of memory");
        return 0;
    }
    buffer_read(buffer, 0, words, buffer_bytes(buffer));
    uint64_t sum = 0;
    for (; offset < buffer_bytes(buffer); offset += record_bytes) {
        sum += words[offset / sizeof *words];
    }
    free(words);
    return (double)sum;
}

static double count_airborne(const Snow *snow) {
    Device *device = snow->cover.grid->device;
    const Transport *transport = &snow->transport;
    return sum_words(device, snow->flakes.slots, offsetof(Flake, amount), sizeof(Flake)) +
           sum_words(device, transport->spindrift.slots, offsetof(Flake, amount), sizeof(Flake)) +
           sum_words(device, transport->streams, offsetof(SnowStream, spilt), sizeof(SnowStream)) +
           sum_words(device, transport->streams, offsetof(SnowStream, held), sizeof(SnowStream));
}

static double account_of(const uint32_t *counters, int account) {
    return counters[account] + ldexp(counters[account + 1], 32);
}

flurry_ledger snow_ledger(const Snow *snow) {
    const Grid *grid = snow->cover.grid;
    const double kg = snow->settings->snow.density * pow(grid->shape.cell, 3) / FULL_VOXEL;
    uint32_t counters[COUNTER_COUNT] = {0};
    buffer_read(snow->cover.counters, 0, counters, sizeof counters);
    return (flurry_ledger){
        .initial_kg = kg * account_of(counters, ACCOUNT_INITIAL),
        .fallen_kg = kg * account_of(counters, ACCOUNT_FALLEN),
        .blown_in_kg = kg * account_of(counters, ACCOUNT_BLOWN_IN),
        .painted_kg = kg * account_of(counters, ACCOUNT_PAINTED),
        .settled_kg = kg * sum_words(grid->device, snow->cover.amounts, 0, sizeof(uint32_t)),
        .airborne_kg = kg * count_airborne(snow),
        .left_kg = kg * account_of(counters, ACCOUNT_LEFT),
    };
}
