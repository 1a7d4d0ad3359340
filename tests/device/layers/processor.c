/* Gives a processor the width of vector and the threads that TEST_LANES and TEST_THREADS name. */
#include "layer.h"

#include <stdlib.h>

static cl_int get_device_info(cl_device_id id, cl_device_info what, size_t room, void *value,
                              size_t *needed) {
    const char *given = what == CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT ? getenv("TEST_LANES")
                        : what == CL_DEVICE_MAX_COMPUTE_UNITS       ? getenv("TEST_THREADS")
                                                                    : NULL;
    const cl_uint count = given ? (cl_uint)strtoul(given, NULL, 10) : 0;
    return given ? answer(&count, sizeof count, room, value, needed)
                 : driver->clGetDeviceInfo(id, what, room, value, needed);
}

void layer_fill(cl_icd_dispatch *layer) {
    layer->clGetDeviceInfo = get_device_info;
}
