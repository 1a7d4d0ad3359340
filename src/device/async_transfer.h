/* A buffer whose bytes go to the host and back through pinned memory, in step with the kernels. */
#ifndef DEVICE_ASYNC_TRANSFER_H
#define DEVICE_ASYNC_TRANSFER_H

#include "device/device.h"

typedef struct AsyncTransfer AsyncTransfer;

/* It takes three times `bytes`: the buffer, and pinned memory for each way. */
AsyncTransfer *async_transfer_create(Device *device, size_t bytes);
Buffer *async_transfer_buffer(const AsyncTransfer *transfer);

/* Queues the start of the buffer for the host. Kernels queued later run while the host has it. */
void async_transfer_start_read(AsyncTransfer *transfer, size_t bytes);

/* Waits for those bytes. NULL if the device has failed. */
const void *async_transfer_wait(AsyncTransfer *transfer);

/* Where the host puts what is to go back, once it has waited; and the queueing of that. */
void *async_transfer_host_memory(const AsyncTransfer *transfer);
void async_transfer_start_write(AsyncTransfer *transfer, size_t bytes);

#endif
