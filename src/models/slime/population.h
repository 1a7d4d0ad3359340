/* The number of agents. Both wait for the device, where a failure latches. */
#ifndef MODELS_SLIME_POPULATION_H
#define MODELS_SLIME_POPULATION_H

#include "models/slime/slime.h"

/* Thins the agents evenly to as many as `next` has, or puts unborn ones evenly between them. */
void population_change(const Slime *slime, const SlimeSettings *next);

/* How many of each of the four species are in each cell of a Slime. */
void population_read(void *self, float *values);

#endif
