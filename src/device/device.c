#include "base/array.h"
#include "device/catalogue.h"
#include "device/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Resource {
    struct Resource *older;
    void (*release)(void *item);
    max_align_t item[];
} Resource;

Label opencl_error_name(cl_int code) {
    Label label;
    const char *meaning = "OpenCL error";
    switch (code) {
    case CL_DEVICE_NOT_FOUND:
        meaning = "it has no device, error";
        break;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_RESOURCES:
    case CL_OUT_OF_HOST_MEMORY:
        meaning = "out of memory or resources, error";
        break;
    default:
        break;
    }
    snprintf(label.text, sizeof label.text, "%s %d", meaning, code);
    return label;
}

static void latch(Device *device, flurry_status status, const char *format, va_list arguments) {
    device->status = status;
    vsnprintf(device->error.message, sizeof device->error.message, format, arguments);
}

void device_fail(Device *device, flurry_status status, const char *format, ...) {
    if (device->status) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    latch(device, status, format, arguments);
    va_end(arguments);
}

bool device_accept(Device *device, cl_int code, const char *doing, ...) {
    if (code != CL_SUCCESS && !device->status) {
        va_list arguments;
        va_start(arguments, doing);
        latch(device, FLURRY_NO_RESOURCES, doing, arguments);
        va_end(arguments);
        const flurry_error activity = device->error;
        error_set(&device->error, "%s failed while %s: %s", device->facts.name, activity.message,
                  opencl_error_name(code).text);
    }
    return code == CL_SUCCESS;
}

flurry_status device_check(const Device *device, flurry_error *error) {
    return device->status ? FAIL(error, device->status, "%s", device->error.message) : FLURRY_OK;
}

flurry_status device_finish(Device *device, flurry_error *error) {
    device_accept(device, clFinish(device->queue), "finishing its work");
    return device_check(device, error);
}

static void wait_for_marker(Device *device) {
    if (device->marker) {
        clWaitForEvents(1, &device->marker);
        clReleaseEvent(device->marker);
        device->marker = NULL;
    }
}

void device_throttle(Device *device) {
    enum { LAUNCHES_BETWEEN_MARKERS = 8 };
    if (device->status || device->launches_since_marker < LAUNCHES_BETWEEN_MARKERS) {
        return;
    }
    cl_event next = NULL;
    const cl_int code = clEnqueueMarkerWithWaitList(device->queue, 0, NULL, &next);
    device_accept(device, code ? code : clFlush(device->queue), "marking its work");
    wait_for_marker(device);
    device->marker = next;
    device->launches_since_marker = 0;
}

void *device_new_array(Device *device, size_t count, size_t item_bytes) {
    void *items = array_new(count, item_bytes);
    if (!items) {
        device_fail(device, FLURRY_NO_RESOURCES, "out of memory");
    }
    return items;
}

void *device_own(Device *device, size_t size, void (*release)(void *item)) {
    Resource *resource = device->status ? NULL : calloc(1, sizeof *resource + size);
    if (!resource) {
        device_fail(device, FLURRY_NO_RESOURCES, "out of memory");
        return NULL;
    }
    resource->older = device->resources;
    resource->release = release;
    device->resources = resource;
    return resource->item;
}

void *device_host_memory(Device *device, size_t bytes) {
    return device_own(device, bytes, NULL);
}

static cl_command_queue make_queue(Device *device) {
    cl_int code = CL_SUCCESS;
    cl_command_queue queue =
        device->status ? NULL : clCreateCommandQueue(device->context, device->id, 0, &code);
    device_accept(device, code, "making a queue");
    return queue;
}

static cl_context make_context(Device *device, cl_platform_id platform) {
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int code = CL_SUCCESS;
    cl_context context = sharing_make_context(device, platform);
    context = context ? context : clCreateContext(properties, 1, &device->id, NULL, NULL, &code);
    device_accept(device, code, "making a context");
    return context;
}

static bool can_succeed(const Device *device, const Device *predecessor) {
    if (!predecessor || predecessor->status || predecessor->id != device->id) {
        return false;
    }
    const SharingRequest *own = &device->sharing.request;
    const SharingRequest *other = &predecessor->sharing.request;
    return own->interop == other->interop && own->gl.context == other->gl.context;
}

/* Building takes time even from a driver's cache, and PoCL never frees all that it took. */
static void succeed(Device *device, const Device *predecessor) {
    if (device_accept(device, clRetainContext(predecessor->context), "taking over a context")) {
        device->context = predecessor->context;
        device->sharing.is_on = predecessor->sharing.is_on;
        memcpy(device->sharing.description, predecessor->sharing.description,
               sizeof device->sharing.description);
        program_inherit_builds(device, predecessor);
    }
}

static flurry_status open_entry(const CatalogueEntry *entry, const Notifier *notifier,
                                const SharingRequest *sharing, Device **device,
                                flurry_error *error) {
    if (entry->info.problem) {
        return FAIL(error, FLURRY_NO_RESOURCES, "%s cannot be used: %s", entry->info.name,
                    entry->info.problem);
    }
    Device *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    *made = (Device){.id = entry->device_id, .facts = entry->facts, .notifier = *notifier};
    made->sharing.request = (SharingRequest){.interop = sharing->interop, .gl = sharing->gl};
    if (can_succeed(made, sharing->predecessor)) {
        succeed(made, sharing->predecessor);
    } else {
        made->context = make_context(made, entry->platform_id);
    }
    made->queue = make_queue(made);
    made->transfer_queue = make_queue(made);
    const flurry_status status = device_check(made, error);
    if (status) {
        device_destroy(made);
    }
    *device = status ? NULL : made;
    return status;
}

/* A driver may list a device and then fail to open it, so go on to the next best. */
static flurry_status open_best(Catalogue *catalogue, const Notifier *notifier,
                               const SharingRequest *sharing, Device **device,
                               flurry_error *error) {
    flurry_error cause;
    error_set(&cause, "`flurry devices` says why");
    for (CatalogueEntry *entry = catalogue_best(catalogue); entry;) {
        if (open_entry(entry, notifier, sharing, device, &cause) == FLURRY_OK) {
            return FLURRY_OK;
        }
        entry->info.problem = "it failed to open";
        entry = catalogue_best(catalogue);
        if (entry) {
            notify(notifier, FLURRY_NOTICE_WARNING, "%s; trying %s", cause.message,
                   entry->info.name);
        }
    }
    if (sharing->interop == FLURRY_INTEROP_ON) {
        return FAIL(error, FLURRY_NO_RESOURCES, "%s", cause.message);
    }
    return FAIL(error, FLURRY_NO_RESOURCES,
                "no OpenCL device can be used (%s). To run on the processor, install PoCL "
                "(pocl-opencl-icd)",
                cause.message);
}

flurry_status device_create(const char *wanted, const Notifier *notifier, Device **device,
                            flurry_error *error) {
    return device_create_sharing(wanted, notifier, &(SharingRequest){0}, device, error);
}

flurry_status device_create_sharing(const char *wanted, const Notifier *notifier,
                                    const SharingRequest *sharing, Device **device,
                                    flurry_error *error) {
    *device = NULL;
    Catalogue *catalogue = NULL;
    TRY(catalogue_create(&catalogue, error));
    flurry_status status;
    if (wanted) {
        CatalogueEntry *entry = NULL;
        status = catalogue_find(catalogue, wanted, &entry, error);
        status = status ? status : open_entry(entry, notifier, sharing, device, error);
    } else {
        status = open_best(catalogue, notifier, sharing, device, error);
    }
    free(catalogue);
    return status;
}

void device_destroy(Device *device) {
    if (!device) {
        return;
    }
    cl_command_queue queues[] = {device->queue, device->transfer_queue};
    for (int index = 0; index < 2 && queues[index]; index++) {
        clFinish(queues[index]);
    }
    wait_for_marker(device);
    while (device->resources) {
        Resource *resource = device->resources;
        device->resources = resource->older;
        if (resource->release) {
            resource->release(resource->item);
        }
        free(resource);
    }
    for (int index = 0; index < 2 && queues[index]; index++) {
        clFinish(queues[index]);
        clReleaseCommandQueue(queues[index]);
    }
    if (device->context) {
        clReleaseContext(device->context);
    }
    free(device->timings);
    free(device->times);
    free(device);
}

const DeviceFacts *device_facts(const Device *device) {
    return &device->facts;
}

size_t device_allocated_bytes(const Device *device) {
    return device->allocated_bytes;
}

double device_compile_seconds(const Device *device) {
    return device->compile_seconds;
}
