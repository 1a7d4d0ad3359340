/* Bringing a buffer to the host while the device goes on working.
 *
 * The buffer is first copied to a snapshot, in step with the kernels; the slow transfer from there
 * to pinned memory then runs on a second queue, and races nothing. */
#ifndef DEVICE_READBACK_H
#define DEVICE_READBACK_H

#include "device/device.h"

typedef struct Readback Readback;

/* It takes twice `bytes`: the snapshot and the pinned copy. */
Readback *readback_create(Device *device, size_t bytes);

/* Takes the start of `source` as it will be after the work queued so far. The data of the last
 * readback becomes invalid. */
void readback_start(Readback *readback, const Buffer *source);

/* Whether readback_wait would return at once. */
bool readback_has_arrived(const Readback *readback);

/* The data, or NULL if the transfer failed. It touches only the readback, so another thread may
 * call it while the device's owner keeps launching. */
const void *readback_wait(Readback *readback);

#endif
