/* The slime's rules in still air, as plain loops on one thread. Tests hold the kernels to it bit
 * for bit, and `flurry bench` times them against it. */
#ifndef MODELS_SLIME_REFERENCE_H
#define MODELS_SLIME_REFERENCE_H

#include "models/slime/slime.h"

/* The members are as in Slime, and laid out alike. */
typedef struct Colony {
    const Plane *plane;
    Layout map;
    uint64_t ticks;
    int32_t *x, *z;
    uint16_t *heading, *belly;
    uint32_t *meal;
    uint32_t *trails[MOST_SPECIES];
    uint16_t *food;
    uint8_t *open;
    int32_t *scent, *wide_scent;
    uint32_t *spare;
    Direction directions[DIRECTION_COUNT];
} Colony;

/* Copies the device's state. If it returns false, the device has failed; free it either way. */
bool colony_copy(Colony *colony, const Slime *slime);
void colony_tick(Colony *colony);
void colony_free(Colony *colony);

/* The seconds that a copy of a Slime takes for so many ticks. */
double colony_time(void *self, uint64_t ticks);

#endif
