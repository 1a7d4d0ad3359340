/* Changing the snowpack from the host. */
#include "models/snow/accounts.h"
#include "models/snow/snowpack.h"

#include <stdlib.h>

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
        const int64_t covered =
            COVERED_PART(gain, snowpack_cover_of(snowpack, surfaces[index].cell));
        account_add(counters, gain > 0 ? ACCOUNT_PAINTED : ACCOUNT_LEFT, llabs(gain - covered));
        account_add(counters, ACCOUNT_TO_FINER, -covered);
        snowpack->movement = fmax(snowpack->movement, fmin(fabsf(changes[index]), 1));
    }
    buffer_write(snowpack->surfaces, 0, surfaces, count * sizeof *surfaces);
    buffer_write(snowpack->counters, 0, counters, sizeof counters);
    snowpack_update(snowpack);
    free(surfaces);
}
