/* The rules of still air as a plain loop over a byte a cell, with no sleep. The kernels must agree
 * with it to the bit, and are timed against it. */
#ifndef MODELS_GRAINS_REFERENCE_H
#define MODELS_GRAINS_REFERENCE_H

#include "models/grains/shared.h"

/* `cells` has the board's width and, above the board, one more row for the loop's own use. */
void grains_reference_tick(const Board *board, uint8_t *cells, uint32_t seed, uint32_t tick);

#endif
