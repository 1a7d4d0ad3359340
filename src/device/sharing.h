/* Buffers that kernels write and OpenGL draws, through cl_khr_gl_sharing.
 *
 * Drivers that offer it often fail at it, so any call here may end the sharing for good. That fails
 * the device only if sharing was demanded; otherwise the caller goes on with copies. */
#ifndef DEVICE_SHARING_H
#define DEVICE_SHARING_H

#include "device/device.h"

flurry_display_path sharing_path(const Device *device);

/* Kernels may only write it. NULL if the device does not share, or no longer does. */
Buffer *sharing_make_buffer(Device *device, size_t bytes, unsigned *gl_name);

/* Kernels may use a shared buffer between these two, provided that the first returns true. */
bool sharing_acquire(Buffer *buffer);
void sharing_release(Buffer *buffer);

/* Waits until OpenGL may draw the buffers that have been released, if there are any. */
void sharing_hand_back(Device *device);

#endif
