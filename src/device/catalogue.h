/* Finding devices, and choosing among them. */
#ifndef DEVICE_CATALOGUE_H
#define DEVICE_CATALOGUE_H

#include "device/device.h"
#include "flurry/devices.h"

enum { MOST_DEVICES = 64, MOST_PLATFORMS = 16 };

/* In order of preference. */
typedef enum DeviceKind {
    KIND_DISCRETE_GPU,
    KIND_INTEGRATED_GPU,
    KIND_ACCELERATOR,
    KIND_CPU
} DeviceKind;

typedef struct CatalogueEntry {
    flurry_device_info info; /* its strings point into this entry */
    DeviceFacts facts;
    DeviceKind kind;
    char platform[256];
    char driver[256];
    void *platform_id;
    void *device_id;
} CatalogueEntry;

typedef struct flurry_devices {
    CatalogueEntry entries[MOST_DEVICES];
    size_t count;
    char broken[MOST_PLATFORMS][320];
    size_t broken_count;
    int turn; /* which of several like devices is this rank's */
} Catalogue;

/* Fails, saying what to install, if there is no device at all. The caller frees the catalogue. */
flurry_status catalogue_create(Catalogue **catalogue, flurry_error *error);

/* The most preferred entry that has no problem, or NULL. */
CatalogueEntry *catalogue_best(Catalogue *catalogue);

/* The entry with that index, or the best one whose name, platform or kind holds that text. */
flurry_status catalogue_find(Catalogue *catalogue, const char *wanted, CatalogueEntry **entry,
                             flurry_error *error);

#endif
