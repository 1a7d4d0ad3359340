/* The number of agents. Both wait for the device, where a failure latches. */
#ifndef MODELS_SLIME_CENSUS_H
#define MODELS_SLIME_CENSUS_H

#include "models/slime/slime.h"

/* Thins the agents evenly to as many as `next` has, or puts unborn ones evenly between them. */
void census_change(const Slime *slime, const SlimeSettings *next);

/* How many of each of the four species are in each cell of a Slime. */
void census_read(void *self, float *values);

#endif
