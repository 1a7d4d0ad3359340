/* From a scene's rates and angles to the whole numbers of one tick, for kernels and reference. */
#ifndef MODELS_SLIME_RULES_H
#define MODELS_SLIME_RULES_H

#include "models/plane_model.h"
#include "models/slime/shared.h"

enum { DIRECTION_COUNT = 1 << BEARING_BITS };

/* For one species. Its tastes list its own trail first, and then those of the species after it. */
typedef struct SpeciesRules {
    SenseWeights weights;
    AgentRules behaviour;
    int sensor_size;
} SpeciesRules;

/* As listed, or of the variety. */
Species rules_species(const SlimeSettings *slime, int index);

SpeciesRules rules_of_species(const Settings *settings, const PlaneShape *shape, int index,
                              uint64_t tick);
Spreading rules_spreading(const SlimeSettings *slime);
void rules_directions(Direction directions[DIRECTION_COUNT]);

typedef struct Slots {
    size_t first, count;
} Slots;

/* Those of a species' living agents. */
Slots rules_slots_of(const SlimeSettings *slime, int index);

/* Slots for agents of all species, and a group more for kernels that look ahead. */
size_t rules_slots(const SlimeSettings *slime);

/* As in kernels/grid/random.cl. */
static inline uint32_t slime_scramble(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7feb352dU;
    bits = (bits ^ bits >> 15) * 0x846ca68bU;
    return bits ^ bits >> 16;
}

static inline uint32_t slime_hash(uint32_t a, uint32_t b) {
    return slime_scramble(slime_scramble(a) + b * 0x9e3779b9U);
}

#endif
