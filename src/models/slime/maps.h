/* The slime's maps, to and from dense arrays on the host. `self` is a Slime. All wait for the
 * device, where a failure latches. */
#ifndef MODELS_SLIME_MAPS_H
#define MODELS_SLIME_MAPS_H

#include "models/slime/slime.h"

/* A copy of a whole buffer, which the caller frees; NULL if the device has failed. */
void *maps_download(const Slime *slime, const Buffer *buffer);

/* Agents keep a cell away from the solids. */
void maps_set_solids(void *self, const uint8_t *solid);

/* Trails have a value a cell for each of the four species. */
void maps_read_trails(void *self, float *values);
void maps_write_trails(void *self, const float *values);
void maps_read_food(void *self, float *values);
void maps_write_food(void *self, const float *values);

#endif
