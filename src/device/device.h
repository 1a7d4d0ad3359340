/* An OpenCL device and its memory.
 *
 * Failures latch: after the first, every call on the device does nothing and makers return NULL,
 * until device_check reports it. So a step is a plain list of launches, checked once. */
#ifndef DEVICE_DEVICE_H
#define DEVICE_DEVICE_H

#include "base/notifier.h"
#include "base/text.h"
#include "flurry/interop.h"

#include <stdint.h>

typedef struct Device Device;
typedef struct Buffer Buffer;

typedef struct DeviceFacts {
    char name[256];
    uint32_t fingerprint; /* of its name, its driver and its compute units */
    bool borrows_caller;  /* its driver keeps a core for the thread that waits for it */
    bool is_cpu;
    int compute_units;
    int vector_floats; /* that one of its instructions takes */
    bool shares_host_memory;
    uint64_t memory_bytes;
    uint64_t largest_buffer_bytes;
    size_t longest_group_sides[3];
} DeviceFacts;

/* How kernels are launched; see device/tuning.h. */
typedef struct Tuning {
    size_t line_group; /* items in a group of GROUP_LINE */
    bool waits;        /* for each launch to end */
    bool is_tried;
} Tuning;

/* `wanted` is an index, part of a name, or NULL for the best device that works. */
flurry_status device_create(const char *wanted, const Notifier *notifier, Device **device,
                            flurry_error *error);

typedef struct SharingRequest {
    flurry_interop interop;
    flurry_gl gl;
    const Device *predecessor; /* may be NULL, and need not outlive the call */
} SharingRequest;

/* The same, for a device that shares what it can: buffers with OpenGL (see device/sharing.h), and
 * programs with a predecessor that was opened alike. */
flurry_status device_create_sharing(const char *wanted, const Notifier *notifier,
                                    const SharingRequest *sharing, Device **device,
                                    flurry_error *error);

/* A device that is good only as a predecessor in this one's place, and holds none of its memory.
 * NULL if this one has failed, or is tied to an OpenGL context. */
Device *device_retain_programs(const Device *device);

/* Also releases every buffer, program and readback made on it. */
void device_destroy(Device *device);

/* The same device, for work whose memory is to be given back. What is made on it can be used along
 * with its owner's, until it ends. Then its failure becomes the owner's. NULL without memory. */
Device *device_begin_temporary(Device *owner);
void device_end_temporary(Device *temporary);

const DeviceFacts *device_facts(const Device *device);
size_t device_allocated_bytes(const Device *device);

/* Wall time spent compiling so far. */
double device_compile_seconds(const Device *device);

flurry_status device_check(const Device *device, flurry_error *error);
void device_fail(Device *device, flurry_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Zeroed host memory, for the caller to free. If there is none, the device fails too. */
void *device_new_array(Device *device, size_t count, size_t item_bytes);

/* Waits for all queued work, then checks. */
flurry_status device_finish(Device *device, flurry_error *error);

/* For steps that read nothing back, and so could run any distance ahead of the device: waits for
 * all but the latest few launches. */
void device_throttle(Device *device);

/* Zeroed memory on the host that is freed with the device. */
void *device_host_memory(Device *device, size_t bytes);

/* Starts as zeroes. */
Buffer *buffer_create(Device *device, size_t bytes);
size_t buffer_bytes(const Buffer *buffer);

/* A view has no memory of its own. It stands for the first bytes of whichever buffer it was last
 * pointed at. */
Buffer *buffer_create_view(Device *device, size_t bytes);
void buffer_point_view(Buffer *view, const Buffer *buffer);

/* These are queued. */
void buffer_clear(Buffer *buffer);
void buffer_copy(Buffer *target, const Buffer *source, size_t bytes);
void buffer_copy_to(Buffer *target, size_t offset, const Buffer *source, size_t bytes);

/* These two wait for the device: they are for setting up and for results, not for steps. */
void buffer_write(Buffer *buffer, size_t offset, const void *data, size_t bytes);
void buffer_read(const Buffer *buffer, size_t offset, void *data, size_t bytes);

#endif
