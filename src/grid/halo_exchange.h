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

/* blocks.c: each array has the bytes for the low neighbour, or from it, and then the high one's. */
bool blocks_send_receive(const Grid *grid, const void *sent, const size_t sent_bytes[2],
                         void *received, const size_t received_bytes[2]);

/* blocks.c: call before each call on the ranks. False, on every rank, once any rank's device has
 * failed. */
bool blocks_are_sound(Device *device);

/* blocks.c: fails the device if such a call has failed, and then returns false. */
bool blocks_accept(Device *device, flurry_status status, const flurry_error *cause);

#endif
