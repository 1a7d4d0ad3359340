#include "geometry/voxels/samples.h"

#include <string.h>

enum {
    WHOLE_LAYER = (1 << LAYER_SAMPLES) - 1,
    FIRST_ROW = (1 << SAMPLES) - 1,
    FIRST_COLUMN = WHOLE_LAYER / FIRST_ROW,
    LAST = SAMPLES - 1
};

const SampleSet all_samples = {{WHOLE_LAYER, WHOLE_LAYER, WHOLE_LAYER, WHOLE_LAYER, WHOLE_LAYER}};

/* For x and y: the samples of a layer's low edge, and the shift to the next sample. */
static const uint32_t low_edge[] = {FIRST_COLUMN, FIRST_ROW};
static const int shift[] = {1, SAMPLES};

SampleSet samples_and(SampleSet a, SampleSet b) {
    return samples_without(a, samples_without(a, b));
}

SampleSet samples_or(SampleSet a, SampleSet b) {
    for (int z = 0; z < SAMPLES; z++) {
        a.layer[z] |= b.layer[z];
    }
    return a;
}

SampleSet samples_without(SampleSet a, SampleSet b) {
    for (int z = 0; z < SAMPLES; z++) {
        a.layer[z] &= ~b.layer[z];
    }
    return a;
}

int samples_count(SampleSet set) {
    int count = 0;
    for (int z = 0; z < SAMPLES; z++) {
        for (uint32_t bits = set.layer[z]; bits; bits &= bits - 1) {
            count++;
        }
    }
    return count;
}

int samples_first(SampleSet set) {
    for (int z = 0; z < SAMPLES; z++) {
        for (int bit = 0; set.layer[z] >> bit; bit++) {
            if (set.layer[z] >> bit & 1) {
                return z * LAYER_SAMPLES + bit;
            }
        }
    }
    return -1;
}

SampleSet samples_across(SampleSet set, int axis, int direction) {
    SampleSet moved = {{0}};
    if (axis == AXIS_Z) {
        moved.layer[direction > 0 ? 0 : LAST] = set.layer[direction > 0 ? LAST : 0];
        return moved;
    }
    const int far = LAST * shift[axis];
    for (int z = 0; z < SAMPLES; z++) {
        moved.layer[z] = direction > 0 ? set.layer[z] >> far & low_edge[axis]
                                       : (set.layer[z] & low_edge[axis]) << far;
    }
    return moved;
}

SampleSet samples_spread(SampleSet set, const SampleSet cut[AXIS_COUNT]) {
    SampleSet before;
    do {
        before = set;
        for (int z = 0; z < SAMPLES; z++) {
            uint32_t *layer = &set.layer[z];
            for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
                const uint32_t links =
                    ~cut[axis].layer[z] & ~(low_edge[axis] << LAST * shift[axis]);
                *layer |= (*layer & links) << shift[axis] | (*layer >> shift[axis] & links);
            }
            if (z < LAST) {
                layer[1] |= layer[0] & ~cut[AXIS_Z].layer[z];
                layer[0] |= layer[1] & ~cut[AXIS_Z].layer[z];
            }
        }
    } while (memcmp(&before, &set, sizeof set) != 0);
    return set;
}
