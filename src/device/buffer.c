#include "base/maths.h"
#include "base/system/system.h"
#include "device/opencl.h"

/* Sizes are rounded up to this, so that clearing can go by wide patterns. */
enum { PATTERN_BYTES = 128 };

enum { PAGE_BYTES = 4096, STAGGER_BYTES = 384, SLAB_BYTES = 256 << 20 };

static bool usable(const Buffer *buffer) {
    return buffer && !buffer->device->status;
}

static void release_buffer(void *item) {
    const Buffer *buffer = item;
    if (buffer->memory) {
        clReleaseMemObject(buffer->memory);
    }
}

typedef struct Slab {
    char *memory;
    size_t bytes;
} Slab;

static void release_slab(void *item) {
    const Slab *slab = item;
    system_unmap(slab->memory, slab->bytes);
}

/* A processor's buffers are cut from huge pages, each starting at another place in its page. A
 * kernel walks a dozen arrays in step; on the driver's own memory they would all miss the TLB
 * together and contend for one cache set, which costs a fifth of a step. NULL leaves it to the
 * driver. */
static void *host_memory(Device *device, size_t bytes) {
    if (!device->facts.is_cpu) {
        return NULL;
    }
    const size_t taken = round_up(bytes, PAGE_BYTES) + STAGGER_BYTES;
    if (taken > device->slab_room) {
        Slab *slab = device_own(device, sizeof *slab, release_slab);
        const size_t slab_bytes = (taken > SLAB_BYTES ? taken : SLAB_BYTES) + PAGE_BYTES;
        if (!slab || !(slab->memory = system_map(slab_bytes))) {
            return NULL;
        }
        slab->bytes = slab_bytes;
        const size_t stagger = (uintptr_t)device->slab_next % PAGE_BYTES;
        device->slab_next = slab->memory + stagger;
        device->slab_room = slab_bytes - stagger;
    }
    char *memory = device->slab_next;
    device->slab_next += taken;
    device->slab_room -= taken;
    return memory;
}

Buffer *buffer_create(Device *device, size_t bytes) {
    const uint64_t largest = device->facts.largest_buffer_bytes / PATTERN_BYTES * PATTERN_BYTES;
    if (bytes > largest) {
        device_fail(device, FLURRY_NO_RESOURCES,
                    "%s failed while allocating %s: it allows at most %s in one piece",
                    device->facts.name, label_bytes((double)bytes).text,
                    label_bytes((double)largest).text);
        return NULL;
    }
    const size_t padded = round_up(bytes ? bytes : 1, PATTERN_BYTES);
    void *host = host_memory(device, padded);
    Buffer *buffer = device_own(device, sizeof *buffer, release_buffer);
    if (!buffer) {
        return NULL;
    }
    cl_int code = CL_SUCCESS;
    *buffer = (Buffer){.device = device, .bytes = bytes};
    buffer->memory = clCreateBuffer(
        device->context, CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0), padded, host, &code);
    if (!device_accept(device, code, "allocating %s", label_bytes((double)bytes).text)) {
        return NULL;
    }
    device->allocated_bytes += padded;
    buffer_clear(buffer);
    return buffer;
}

Buffer *buffer_create_view(Device *device, size_t bytes) {
    Buffer *view = device_host_memory(device, sizeof *view);
    if (view) {
        *view = (Buffer){.device = device, .bytes = bytes};
    }
    return view;
}

void buffer_point_view(Buffer *view, const Buffer *buffer) {
    if (view && buffer) {
        view->memory = buffer->memory;
    }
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
    buffer_copy_to(target, 0, source, bytes);
}

void buffer_copy_to(Buffer *target, size_t offset, const Buffer *source, size_t bytes) {
    if (usable(target) && usable(source)) {
        const cl_int code = clEnqueueCopyBuffer(target->device->queue, source->memory,
                                                target->memory, 0, offset, bytes, 0, NULL, NULL);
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
