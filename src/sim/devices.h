/* The list of devices, for the layers that may not use the device layer themselves. */
#ifndef SIM_DEVICES_H
#define SIM_DEVICES_H

#include "device/catalogue.h"

#endif
