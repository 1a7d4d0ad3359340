/* An OpenCL driver with two platforms. One cannot list its devices; the other lists a discrete GPU
 * and then cannot open it. */
#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl_icd.h>
#include <string.h>

/* The loader expects every handle to start with the table of functions. */
typedef struct Handle {
    const cl_icd_dispatch *dispatch;
} Handle;

static const cl_icd_dispatch dispatch;
static Handle platforms[] = {{&dispatch}, {&dispatch}};
static Handle gpu = {&dispatch};

static cl_int answer(const void *value, size_t length, size_t room, void *target, size_t *written) {
    if (target) {
        memcpy(target, value, length < room ? length : room);
    }
    if (written) {
        *written = length;
    }
    return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info what, size_t room,
                            void *target, size_t *written) {
    const char *name = (Handle *)platform == platforms ? "Mute platform" : "Hollow platform";
    const char *text = what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : what == CL_PLATFORM_VERSION  ? "OpenCL 1.2"
                                                      : name;
    return answer(text, strlen(text) + 1, room, target, written);
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id *devices, cl_uint *count) {
    if ((Handle *)platform == platforms || !(type & CL_DEVICE_TYPE_GPU)) {
        return CL_OUT_OF_RESOURCES;
    }
    if (devices && room) {
        *devices = (cl_device_id)&gpu;
    }
    if (count) {
        *count = 1;
    }
    return CL_SUCCESS;
}

static cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void *target,
                          size_t *written) {
    (void)device;
    if (what == CL_DEVICE_NAME || what == CL_DRIVER_VERSION || what == CL_DEVICE_OPENCL_C_VERSION) {
        const char *text = what == CL_DEVICE_NAME ? "Hollow GPU" : "OpenCL C 1.2";
        return answer(text, strlen(text) + 1, room, target, written);
    }
    const cl_ulong number =
        what == CL_DEVICE_TYPE ? CL_DEVICE_TYPE_GPU : what != CL_DEVICE_HOST_UNIFIED_MEMORY;
    return answer(&number, sizeof number, room, target, written);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *context, cl_int *code) {
    (void)properties, (void)count, (void)devices, (void)notify, (void)context;
    *code = CL_DEVICE_NOT_AVAILABLE;
    return NULL;
}

static const cl_icd_dispatch dispatch = {.clGetPlatformInfo = platform_info,
                                         .clGetDeviceIDs = device_ids,
                                         .clGetDeviceInfo = device_info,
                                         .clCreateContext = create_context};

static cl_int platform_ids(cl_uint room, cl_platform_id *ids, cl_uint *count) {
    for (cl_uint index = 0; ids && index < room && index < 2; index++) {
        ids[index] = (cl_platform_id)&platforms[index];
    }
    if (count) {
        *count = 2;
    }
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name) {
    if (strcmp(name, "clGetPlatformInfo") == 0) {
        return (void *)platform_info;
    }
    return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)platform_ids : NULL;
}
