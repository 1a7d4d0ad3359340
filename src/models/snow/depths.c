/* Changing the cover from the host. */
#include "models/snow/snowpack.h"

#include <stdlib.h>

static void book(uint32_t *counters, int account, int64_t amount) {
    account_set(counters, account, account_get(counters, account) + amount);
}

void cover_change_depths(Cover *cover, const float *changes) {
    const size_t count = (size_t)cover->surface_count;
    Surface *surfaces = device_new_array(cover->grid->device, count, sizeof *surfaces);
    if (!surfaces) {
        return;
    }
    uint32_t counters[COUNTER_COUNT] = {0};
    cover_settle(cover);
    buffer_read(cover->surfaces, 0, surfaces, count * sizeof *surfaces);
    buffer_read(cover->counters, 0, counters, sizeof counters);
    for (size_t index = 0; index < count; index++) {
        const int64_t gain =
            llround(fmax((double)changes[index] * FULL_VOXEL, -(double)surfaces[index].mass));
        surfaces[index].gain = gain;
        book(counters, gain > 0 ? ACCOUNT_PAINTED : ACCOUNT_LEFT, llabs(gain));
        cover->pace = fmax(cover->pace, fmin(fabsf(changes[index]), 1));
    }
    buffer_write(cover->surfaces, 0, surfaces, count * sizeof *surfaces);
    buffer_write(cover->counters, 0, counters, sizeof counters);
    cover_settle(cover);
    free(surfaces);
}
