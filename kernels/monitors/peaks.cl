/* The most snow that each surface has borne. */
#include "grid/grid.cl"
#include "monitors/shared.h"

/* The time is the two halves of a double, which only the host reads. */
kernel void track_peaks(global Peak *peaks, global const Surface *surfaces, int count,
                        uint seconds_low, uint seconds_high) {
    const size_t index = get_global_id(0);
    if (index < (size_t)count && surfaces[index].mass > peaks[index].mass) {
        const Peak peak = {surfaces[index].mass, {seconds_low, seconds_high}};
        peaks[index] = peak;
    }
}
