/* How two nested grids lie on each other. */
#ifndef MODELS_SNOW_NESTING_OVERLAP_H
#define MODELS_SNOW_NESTING_OVERLAP_H

#include "grid/shape.h"
#include "models/snow/nesting/shared.h"

#include <stdbool.h>

GridMapping overlap_mapping(const GridShape *from, const GridShape *to, bool is_finer);

/* Gives each of the coarser grid's columns its COVER_ bits. */
void overlap_list_covers(const GridShape *coarser, const GridShape *finer, uint16_t *covers);

#endif
