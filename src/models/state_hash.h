/* The hash of a world's state. */
#ifndef MODELS_STATE_HASH_H
#define MODELS_STATE_HASH_H

#include "models/field.h"

/* Of the fields' values in their order, whatever their padding, summed over the blocks. A set may
 * be NULL. It waits for the device. */
uint64_t state_hash(const Grid *grid, const FieldSet *const *sets, size_t count);

#endif
