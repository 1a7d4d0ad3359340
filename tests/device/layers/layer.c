#include "layer.h"

#include <string.h>

const cl_icd_dispatch *driver;

void *refuse(cl_int code, cl_int *result) {
    if (result) {
        *result = code;
    }
    return NULL;
}

cl_int answer(const void *data, size_t bytes, size_t room, void *value, size_t *needed) {
    if (value && room < bytes) {
        return CL_INVALID_VALUE;
    }
    if (value) {
        memcpy(value, data, bytes);
    }
    if (needed) {
        *needed = bytes;
    }
    return CL_SUCCESS;
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    return param_name == CL_LAYER_API_VERSION ? answer(&version, sizeof version, param_value_size,
                                                       param_value, param_value_size_ret)
                                              : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret) {
    static cl_icd_dispatch layer;
    const cl_uint known = sizeof layer / sizeof(void *);
    *num_entries_ret = num_entries < known ? num_entries : known;
    *layer_dispatch_ret = &layer;
    driver = target_dispatch;
    layer_fill(&layer);
    return CL_SUCCESS;
}
