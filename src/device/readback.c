#include "device/readback.h"

#include "device/opencl.h"

struct Readback {
    Device *device;
    Buffer *snapshot;
    void *pinned;
    cl_event arrival;
};

static void forget_arrival(void *item) {
    Readback *readback = item;
    if (readback->arrival) {
        clWaitForEvents(1, &readback->arrival);
        clReleaseEvent(readback->arrival);
        readback->arrival = NULL;
    }
}

Readback *readback_create(Device *device, size_t bytes) {
    const Readback made = {device, buffer_create(device, bytes),
                           .pinned = device_pin(device, bytes)};
    Readback *readback = device_own(device, sizeof *readback, forget_arrival);
    if (readback) {
        *readback = made;
    }
    return readback;
}

void readback_start(Readback *readback, const Buffer *source) {
    if (!readback) {
        return;
    }
    forget_arrival(readback);
    Device *device = readback->device;
    if (device->status) {
        return;
    }
    const Buffer *snapshot = readback->snapshot;
    cl_event copied = NULL;
    cl_int code = clEnqueueCopyBuffer(device->queue, source->memory, snapshot->memory, 0, 0,
                                      snapshot->bytes, 0, NULL, &copied);
    /* Another queue may wait on an event only once its own queue has been flushed. */
    code = code ? code : clFlush(device->queue);
    code = code ? code
                : clEnqueueReadBuffer(device->transfer_queue, snapshot->memory, CL_FALSE, 0,
                                      snapshot->bytes, readback->pinned, 1, &copied,
                                      &readback->arrival);
    code = code ? code : clFlush(device->transfer_queue);
    if (copied) {
        clReleaseEvent(copied);
    }
    device_accept(device, code, "reading back");
}

bool readback_has_arrived(const Readback *readback) {
    cl_int state = CL_COMPLETE;
    if (readback && readback->arrival) {
        clGetEventInfo(readback->arrival, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                       NULL);
    }
    return state <= CL_COMPLETE;
}

const void *readback_wait(Readback *readback) {
    const bool arrived =
        readback && readback->arrival && clWaitForEvents(1, &readback->arrival) == CL_SUCCESS;
    return arrived ? readback->pinned : NULL;
}
