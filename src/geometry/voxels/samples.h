/* Sets of the 5 x 5 x 5 sample points in a cell, as bits. The count is odd so that one line of
 * samples runs through the cell's centre. */
#ifndef GEOMETRY_VOXELS_SAMPLES_H
#define GEOMETRY_VOXELS_SAMPLES_H

#include "base/maths.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    SAMPLES = 5,
    MIDDLE_SAMPLE = SAMPLES / 2,
    LAYER_SAMPLES = SAMPLES * SAMPLES,
    CELL_SAMPLES = SAMPLES * LAYER_SAMPLES
};

/* Sample x + 5 y + 25 z is bit x + 5 y of layer z. */
typedef struct SampleSet {
    uint32_t layer[SAMPLES];
} SampleSet;

extern const SampleSet all_samples;

static inline int sample_number(int x, int y, int z) {
    return x + SAMPLES * y + LAYER_SAMPLES * z;
}

static inline bool samples_have(const SampleSet *set, int number) {
    return set->layer[number / LAYER_SAMPLES] >> number % LAYER_SAMPLES & 1;
}

static inline void samples_add(SampleSet *set, int number) {
    set->layer[number / LAYER_SAMPLES] |= 1U << number % LAYER_SAMPLES;
}

SampleSet samples_and(SampleSet a, SampleSet b);
SampleSet samples_or(SampleSet a, SampleSet b);
SampleSet samples_without(SampleSet a, SampleSet b);
int samples_count(SampleSet set);

/* The lowest number in a set, or -1 if it is empty. */
int samples_first(SampleSet set);

/* The samples on one face of a cell, moved to the opposite face, where the next cell has their
 * neighbours. `direction` is 1 for the high face and -1 for the low. */
SampleSet samples_across(SampleSet set, int axis, int direction);

/* All that a set is joined to within its cell. cut[axis] holds the samples whose link to the next
 * one along that axis is cut. */
SampleSet samples_spread(SampleSet set, const SampleSet cut[AXIS_COUNT]);

#endif
