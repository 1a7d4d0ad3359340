#include "device/catalogue.h"

#include "api/needs.h"

#include <stdlib.h>

flurry_status flurry_devices_list(flurry_devices **devices, flurry_error *error) {
    NEEDS(devices);
    return catalogue_create(devices, error);
}

void flurry_devices_destroy(flurry_devices *devices) {
    free(devices);
}

const flurry_device_info *flurry_devices_at(const flurry_devices *devices, size_t index) {
    return index < devices->count ? &devices->entries[index].info : NULL;
}

const char *flurry_devices_broken_platform(const flurry_devices *devices, size_t index) {
    return index < devices->broken_count ? devices->broken[index] : NULL;
}
