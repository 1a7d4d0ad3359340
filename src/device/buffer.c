#include "base/maths.h"
#include "device/opencl.h"

/* Sizes are rounded up to this, so that clearing can go by wide patterns. */
enum { PATTERN_BYTES = 128 };

static bool usable(const Buffer *buffer) {
    return buffer && !buffer->device->status;
}

static void release_buffer(void *item) {
    const Buffer *buffer = item;
    if (buffer->memory) {
        clReleaseMemObject(buffer->memory);
    }
}

Buffer *buffer_create(Device *device, size_t bytes) {
    Buffer *buffer = device_own(device, sizeof *buffer, release_buffer);
    if (!buffer) {
        return NULL;
    }
    const size_t padded = round_up(bytes ? bytes : 1, PATTERN_BYTES);
    cl_int code = CL_SUCCESS;
    *buffer = (Buffer){.device = device, .bytes = bytes};
    buffer->memory = clCreateBuffer(device->context, CL_MEM_READ_WRITE, padded, NULL, &code);
    if (!device_accept(device, code, "allocating %s", label_bytes((double)bytes).text)) {
        return NULL;
    }
    device->allocated_bytes += padded;
    buffer_clear(buffer);
    return buffer;
}

size_t buffer_bytes(const Buffer *buffer) {
    return buffer ? buffer->bytes : 0;
}

void buffer_clear(Buffer *buffer) {
    static const char zeroes[PATTERN_BYTES];
    if (usable(buffer) && buffer->bytes) {
        const cl_int code =
            clEnqueueFillBuffer(buffer->device->queue, buffer->memory, zeroes, sizeof zeroes, 0,
                                round_up(buffer->bytes, PATTERN_BYTES), 0, NULL, NULL);
        device_accept(buffer->device, code, "clearing a buffer");
    }
}

void buffer_copy(Buffer *target, const Buffer *source, size_t bytes) {
    if (usable(target) && usable(source)) {
        const cl_int code = clEnqueueCopyBuffer(target->device->queue, source->memory,
                                                target->memory, 0, 0, bytes, 0, NULL, NULL);
        device_accept(target->device, code, "copying a buffer");
    }
}

void buffer_write(Buffer *buffer, size_t offset, const void *data, size_t bytes) {
    if (usable(buffer) && bytes) {
        const cl_int code = clEnqueueWriteBuffer(buffer->device->queue, buffer->memory, CL_TRUE,
                                                 offset, bytes, data, 0, NULL, NULL);
        device_accept(buffer->device, code, "writing a buffer");
    }
}

void buffer_read(const Buffer *buffer, size_t offset, void *data, size_t bytes) {
    if (usable(buffer) && bytes) {
        const cl_int code = clEnqueueReadBuffer(buffer->device->queue, buffer->memory, CL_TRUE,
                                                offset, bytes, data, 0, NULL, NULL);
        device_accept(buffer->device, code, "reading a buffer");
    }
}
