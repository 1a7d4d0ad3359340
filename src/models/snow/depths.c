/* Changing the snowpack from the host. */
#include "models/snow/snowpack.h"

#include <stdlib.h>

static void book(uint32_t *counters, int account, int64_t amount) {
    account_set(counters, account, account_get(counters, account) + amount);
}

void snowpack_change_depths(Snowpack *snowpack, const float *changes) {
    const size_t count = (size_t)snowpack->surface_count;
    Surface *surfaces = device_new_array(snowpack->grid->device, count, sizeof *surfaces);
    if (!surfaces) {
        return;
    }
    uint32_t counters[COUNTER_COUNT] = {0};
    snowpack_update(snowpack);
    buffer_read(snowpack->surfaces, 0, surfaces, count * sizeof *surfaces);
    buffer_read(snowpack->counters, 0, counters, sizeof counters);
    for (size_t index = 0; index < count; index++) {
        const int64_t gain =
            llround(fmax((double)changes[index] * FULL_VOXEL, -(double)surfaces[index].mass));
        surfaces[index].gain = gain;
        book(counters, gain > 0 ? ACCOUNT_PAINTED : ACCOUNT_LEFT, llabs(gain));
        snowpack->movement = fmax(snowpack->movement, fmin(fabsf(changes[index]), 1));
    }
    buffer_write(snowpack->surfaces, 0, surfaces, count * sizeof *surfaces);
    buffer_write(snowpack->counters, 0, counters, sizeof counters);
    snowpack_update(snowpack);
    free(surfaces);
}
