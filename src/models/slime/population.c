#include "models/slime/population.h"

#include "base/array.h"
#include "models/slime/maps.h"

#include <stdlib.h>
#include <string.h>

/* A slot's share of the way through its species stays as it was, and so does its birthplace. */
static bool resample(Buffer *member, size_t bytes, Slots from, size_t count) {
    char *before = array_new(from.count, bytes);
    char *after = array_new(count, bytes);
    const bool has_room = before && after;
    if (has_room) {
        const uint64_t kept = count < from.count ? count : from.count;
        buffer_read(member, from.first * bytes, before, from.count * bytes);
        for (uint64_t index = 0; index < kept; index++) {
            memcpy(after + index * count / kept * bytes, before + index * from.count / kept * bytes,
                   bytes);
        }
        buffer_write(member, from.first * bytes, after, count * bytes);
    }
    free(after);
    free(before);
    return has_room;
}

void population_change(const Slime *slime, const SlimeSettings *next) {
    const Agents *agents = &slime->agents;
    Buffer *const members[] = {agents->x, agents->z, agents->heading, agents->belly, agents->meal};
    for (int species = 0; species < next->species_count; species++) {
        const Slots from = rules_slots_of(&slime->plane->settings->slime, species);
        for (size_t index = 0; index < COUNT_OF(members); index++) {
            if (!resample(members[index], buffer_bytes(members[index]) / rules_slots(next), from,
                          rules_slots_of(next, species).count)) {
                device_fail(slime->plane->grid->device, FLURRY_NO_RESOURCES, "out of memory");
            }
        }
    }
}

void population_read(void *self, float *values) {
    const Slime *slime = self;
    const SlimeSettings *settings = &slime->plane->settings->slime;
    const PlaneShape *shape = &slime->plane->shape;
    int32_t *xs = maps_download(slime, slime->agents.x);
    int32_t *zs = maps_download(slime, slime->agents.z);
    uint32_t *meals = maps_download(slime, slime->agents.meal);
    memset(values, 0, plane_cells(shape) * MOST_SPECIES * sizeof *values);
    for (int species = 0; xs && zs && meals && species < settings->species_count; species++) {
        const Slots slots = rules_slots_of(settings, species);
        for (size_t slot = slots.first; slot < slots.first + slots.count; slot++) {
            const size_t x = (size_t)clamp_int(xs[slot] >> PLACE_BITS, 0, shape->width - 1);
            const size_t z = (size_t)clamp_int(zs[slot] >> PLACE_BITS, 0, shape->height - 1);
            values[(x + z * shape->width) * MOST_SPECIES + species] += meals[slot] != UNBORN;
        }
    }
    free(meals);
    free(zs);
    free(xs);
}
