#include "device/async_transfer.h"

#include "device/opencl.h"

struct Ferry {
    Device *device;
    Buffer *buffer;
    cl_mem staging;
    char *pinned; /* `staging`, mapped once for good: what comes, and then what goes back */
    cl_event arrival;
};

static void release_ferry(void *item) {
    Ferry *ferry = item;
    cl_command_queue queue = ferry->device->queue;
    if (ferry->pinned) {
        clEnqueueUnmapMemObject(queue, ferry->staging, ferry->pinned, 0, NULL, NULL);
        clFinish(queue);
    }
    if (ferry->arrival) {
        clReleaseEvent(ferry->arrival);
    }
    if (ferry->staging) {
        clReleaseMemObject(ferry->staging);
    }
}

Ferry *ferry_create(Device *device, size_t bytes) {
    Buffer *buffer = buffer_create(device, bytes);
    Ferry *ferry = device_own(device, sizeof *ferry, release_ferry);
    if (!ferry) {
        return NULL;
    }
    *ferry = (Ferry){.device = device, .buffer = buffer};
    cl_int code = CL_SUCCESS;
    ferry->staging = clCreateBuffer(device->context, CL_MEM_ALLOC_HOST_PTR, 2 * bytes, NULL, &code);
    if (code == CL_SUCCESS) {
        device->allocated_bytes += 2 * bytes;
        ferry->pinned =
            clEnqueueMapBuffer(device->queue, ferry->staging, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                               0, 2 * bytes, 0, NULL, NULL, &code);
    }
    return device_accept(device, code, "pinning %s", label_bytes(2.0 * (double)bytes).text) ? ferry
                                                                                            : NULL;
}

Buffer *ferry_buffer(const Ferry *ferry) {
    return ferry ? ferry->buffer : NULL;
}

static bool is_usable(const Ferry *ferry) {
    return ferry && !ferry->device->status;
}

void ferry_depart(Ferry *ferry, size_t bytes) {
    if (is_usable(ferry) && bytes > 0) {
        const cl_int code =
            clEnqueueReadBuffer(ferry->device->queue, ferry->buffer->memory, CL_FALSE, 0, bytes,
                                ferry->pinned, 0, NULL, &ferry->arrival);
        device_accept(ferry->device, code, "reading a halo");
    }
}

/* With nothing on its way, it is the last return that must have left the hold. */
const void *ferry_wait(Ferry *ferry) {
    if (is_usable(ferry)) {
        cl_command_queue queue = ferry->device->queue;
        cl_int code = ferry->arrival ? clFlush(queue) : clFinish(queue);
        if (ferry->arrival) {
            code = code ? code : clWaitForEvents(1, &ferry->arrival);
            clReleaseEvent(ferry->arrival);
            ferry->arrival = NULL;
        }
        device_accept(ferry->device, code, "waiting for a halo");
    }
    return is_usable(ferry) ? ferry->pinned : NULL;
}

void *ferry_hold(const Ferry *ferry) {
    return ferry->pinned + ferry->buffer->bytes;
}

void ferry_return(Ferry *ferry, size_t bytes) {
    if (is_usable(ferry) && bytes > 0) {
        const cl_int code =
            clEnqueueWriteBuffer(ferry->device->queue, ferry->buffer->memory, CL_FALSE, 0, bytes,
                                 ferry_hold(ferry), 0, NULL, NULL);
        device_accept(ferry->device, code, "writing a halo");
    }
}
