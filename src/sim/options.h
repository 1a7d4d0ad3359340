/* What a world is built with, besides its scene. */
#ifndef SIM_OPTIONS_H
#define SIM_OPTIONS_H

#include "device/device.h"
#include "grid/grid.h"

typedef struct SimOptions {
    const char *device;
    Notifier notifier;
    SharingRequest sharing;
    const GridShape *kept_grid; /* of the checkpoint that it is to go on from, or NULL */
} SimOptions;

#endif
