/* What crosses between the blocks of a grid. The models use it through grid.h. */
#ifndef GRID_HALO_EXCHANGE_H
#define GRID_HALO_EXCHANGE_H

#include "grid/grid.h"

/* Device memory that a block's exchanges take. */
double halo_exchange_bytes(const Layout *layout);

/* They belong to the device. */
HaloExchange *halo_exchange_create(const Grid *grid);

/* Fills that many layers of the ghosts beyond the block boundaries, or all that there are. */
void halo_exchange(const Grid *grid, const Layout *layout, Buffer *const *fields, int count,
                   int depth);

#endif
