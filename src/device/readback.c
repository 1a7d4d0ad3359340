#include "device/readback.h"

#include "device/opencl.h"

struct Readback {
    Device *device;
    Buffer *snapshot;
    cl_mem staging;
    void *pinned; /* `staging`, mapped once for good */
    cl_event arrival;
};

static void forget_arrival(Readback *readback) {
    if (readback->arrival) {
        clWaitForEvents(1, &readback->arrival);
        clReleaseEvent(readback->arrival);
        readback->arrival = NULL;
    }
}

static void release_readback(void *item) {
    Readback *readback = item;
    forget_arrival(readback);
    if (readback->pinned) {
        cl_command_queue queue = readback->device->transfer_queue;
        clEnqueueUnmapMemObject(queue, readback->staging, readback->pinned, 0, NULL, NULL);
        clFinish(queue);
    }
    if (readback->staging) {
        clReleaseMemObject(readback->staging);
    }
}

Readback *readback_create(Device *device, size_t bytes) {
    Buffer *snapshot = buffer_create(device, bytes);
    Readback *readback = device_own(device, sizeof *readback, release_readback);
    if (!readback) {
        return NULL;
    }
    *readback = (Readback){.device = device, .snapshot = snapshot};
    cl_int code = CL_SUCCESS;
    readback->staging = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &code);
    if (code == CL_SUCCESS) {
        device->allocated_bytes += bytes;
        readback->pinned =
            clEnqueueMapBuffer(device->transfer_queue, readback->staging, CL_TRUE,
                               CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &code);
    }
    return device_accept(device, code, "pinning %s", label_bytes((double)bytes).text) ? readback
                                                                                      : NULL;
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
