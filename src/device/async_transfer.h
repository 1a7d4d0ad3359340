/* A buffer whose bytes go to the host and back through pinned memory, in step with the kernels. */
#ifndef DEVICE_ASYNC_TRANSFER_H
#define DEVICE_ASYNC_TRANSFER_H

#include "device/device.h"

typedef struct Ferry Ferry;

/* It takes three times `bytes`: the buffer, and pinned memory for each way. */
Ferry *ferry_create(Device *device, size_t bytes);
Buffer *ferry_buffer(const Ferry *ferry);

/* Queues the start of the buffer for the host. Kernels queued later run while the host has it. */
void ferry_depart(Ferry *ferry, size_t bytes);

/* Waits for those bytes. NULL if the device has failed. */
const void *ferry_wait(Ferry *ferry);

/* Where the host puts what is to go back, once it has waited; and the queueing of that. */
void *ferry_hold(const Ferry *ferry);
void ferry_return(Ferry *ferry, size_t bytes);

#endif
