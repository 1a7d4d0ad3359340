/* What a world is built with, besides its scene. */
#ifndef SIM_OPTIONS_H
#define SIM_OPTIONS_H

#include "device/device.h"

typedef struct SimOptions {
    const char *device;
    Notifier notifier;
    SharingRequest sharing;
} SimOptions;

#endif
