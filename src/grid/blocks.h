/* The calls on the ranks that a grid makes. */
#ifndef GRID_BLOCKS_H
#define GRID_BLOCKS_H

#include "grid/grid.h"

/* Each array has the bytes for the low neighbour, or from it, and then the high one's. */
bool blocks_send_receive(const Grid *grid, const void *sent, const size_t sent_bytes[2],
                         void *received, const size_t received_bytes[2]);

/* Call before each call on the ranks. False, on every rank, once any rank's device has failed. */
bool blocks_are_sound(Device *device);

/* Fails the device if such a call has failed, and then returns false. */
bool blocks_accept(Device *device, flurry_status status, const flurry_error *cause);

#endif
