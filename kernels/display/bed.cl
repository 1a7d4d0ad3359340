/* The friction on the bed, and how fast it changes, as a map of the columns. */
#include "common/grid.cl"
#include "snow/shared.h"

/* `firsts` and `surfaces` are the cover's. The value is a blend of the two fields. */
kernel void show_bed(global float4 *shown, int columns, global const int *firsts,
                     global const Surface *surfaces, global const SnowStream *streams, int count,
                     float cell, float per_friction, float per_growth) {
    const int column = get_global_id(0);
    if (column >= columns) {
        return;
    }
    const int end = column + 1 < columns ? firsts[column + 1] : count;
    float4 beds = (float4)(-1, 0, -1, 0);
    for (int index = firsts[column]; index < end; index++) {
        const float value =
            per_friction * streams[index].friction + per_growth * streams[index].growth;
        beds = (float4)(surfaces[index].height * cell, value, beds.xy);
    }
    shown[column] = beds;
}
