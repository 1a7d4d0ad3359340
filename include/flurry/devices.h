/* The OpenCL devices of this machine. */
#ifndef FLURRY_DEVICES_H
#define FLURRY_DEVICES_H

#include "flurry/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct flurry_devices flurry_devices;

typedef struct flurry_device_info {
    const char *name;
    const char *platform;
    const char *driver;
    const char *kind;    /* "discrete GPU", "integrated GPU", "accelerator" or "CPU" */
    const char *problem; /* why Flurry cannot use it, or NULL */
    uint64_t memory_bytes;
    int compute_units;
    bool is_default;
} flurry_device_info;

/* Lists the devices of every platform that answers. With none, the error says what to install. */
flurry_status flurry_devices_list(flurry_devices **devices, flurry_error *error);
void flurry_devices_destroy(flurry_devices *devices);

/* The device that `index` selects, or NULL past the last. It lives as long as the list. */
const flurry_device_info *flurry_devices_at(const flurry_devices *devices, size_t index);

/* The name of a platform that failed to answer, with the reason, or NULL past the last. */
const char *flurry_devices_broken_platform(const flurry_devices *devices, size_t index);

#endif
