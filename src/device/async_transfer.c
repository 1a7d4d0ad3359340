#include "device/async_transfer.h"

#include "device/opencl.h"

struct AsyncTransfer {
    Device *device;
    Buffer *buffer;
    char *pinned; /* what comes, and then what goes back */
    cl_event arrival;
};

static void release_transfer(void *item) {
    const AsyncTransfer *transfer = item;
    if (transfer->arrival) {
        clReleaseEvent(transfer->arrival);
    }
}

AsyncTransfer *async_transfer_create(Device *device, size_t bytes) {
    const AsyncTransfer made = {device, buffer_create(device, bytes),
                                .pinned = device_pin(device, 2 * bytes)};
    AsyncTransfer *transfer = device_own(device, sizeof *transfer, release_transfer);
    if (transfer) {
        *transfer = made;
    }
    return transfer;
}

Buffer *async_transfer_buffer(const AsyncTransfer *transfer) {
    return transfer ? transfer->buffer : NULL;
}

static bool is_usable(const AsyncTransfer *transfer) {
    return transfer && !transfer->device->status;
}

void async_transfer_start_read(AsyncTransfer *transfer, size_t bytes) {
    if (is_usable(transfer) && bytes > 0) {
        const cl_int code =
            clEnqueueReadBuffer(transfer->device->queue, transfer->buffer->memory, CL_FALSE, 0,
                                bytes, transfer->pinned, 0, NULL, &transfer->arrival);
        device_accept(transfer->device, code, "reading a halo");
    }
}

/* With nothing on its way, it is the last return that must have left the hold. */
const void *async_transfer_wait(AsyncTransfer *transfer) {
    if (is_usable(transfer)) {
        cl_command_queue queue = transfer->device->queue;
        cl_int code = transfer->arrival ? clFlush(queue) : clFinish(queue);
        if (transfer->arrival) {
            code = code ? code : clWaitForEvents(1, &transfer->arrival);
            clReleaseEvent(transfer->arrival);
            transfer->arrival = NULL;
        }
        device_accept(transfer->device, code, "waiting for a halo");
    }
    return is_usable(transfer) ? transfer->pinned : NULL;
}

void *async_transfer_host_memory(const AsyncTransfer *transfer) {
    return transfer->pinned + transfer->buffer->bytes;
}

void async_transfer_start_write(AsyncTransfer *transfer, size_t bytes) {
    if (is_usable(transfer) && bytes > 0) {
        const cl_int code =
            clEnqueueWriteBuffer(transfer->device->queue, transfer->buffer->memory, CL_FALSE, 0,
                                 bytes, async_transfer_host_memory(transfer), 0, NULL, NULL);
        device_accept(transfer->device, code, "writing a halo");
    }
}
