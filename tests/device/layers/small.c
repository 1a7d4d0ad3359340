/* Makes any device a GPU with small and awkward limits, and aborts when one of them is passed. */
#include "layer.h"

#include <stdio.h>
#include <stdlib.h>

static const size_t device_group = 96;
static const size_t kernel_group = 24;
static const size_t group_sides[3] = {48, 2, 1};
static const cl_ulong largest_buffer = 8 << 20;
static const cl_ulong largest_constant = 1024;

/* The least that OpenCL 1.2 allows. */
enum { PARAMETER_BYTES = 1024, CONSTANT_PARAMETERS = 8 };

static void require(bool is_so, const char *limit) {
    if (!is_so) {
        fprintf(stderr, "the limit on %s was passed\n", limit);
        abort();
    }
}

#define ANSWER(data) answer(&(data), sizeof(data), room, value, needed)

static cl_int get_device_info(cl_device_id id, cl_device_info what, size_t room, void *value,
                              size_t *needed) {
    static const cl_device_type type = CL_DEVICE_TYPE_GPU;
    switch (what) {
    case CL_DEVICE_TYPE:
        return ANSWER(type);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return ANSWER(device_group);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return ANSWER(group_sides);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(largest_buffer);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return ANSWER(largest_constant);
    default:
        return driver->clGetDeviceInfo(id, what, room, value, needed);
    }
}

static cl_int get_group_info(cl_kernel kernel, cl_device_id id, cl_kernel_work_group_info what,
                             size_t room, void *value, size_t *needed) {
    return what == CL_KERNEL_WORK_GROUP_SIZE
               ? ANSWER(kernel_group)
               : driver->clGetKernelWorkGroupInfo(kernel, id, what, room, value, needed);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                            cl_int *result) {
    require(bytes <= largest_buffer, "a buffer");
    return driver->clCreateBuffer(context, flags, bytes, host, result);
}

/* A launch's arguments are all set, in order. */
static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t bytes, const void *value) {
    static size_t total;
    static int constants;
    cl_kernel_arg_address_qualifier space = 0;
    driver->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                               NULL);
    total = (index ? total : 0) + bytes;
    constants = (index ? constants : 0) + (space == CL_KERNEL_ARG_ADDRESS_CONSTANT);
    require(total <= PARAMETER_BYTES && constants <= CONSTANT_PARAMETERS, "a kernel's arguments");
    if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) {
        size_t size = 0;
        driver->clGetMemObjectInfo(*(const cl_mem *)value, CL_MEM_SIZE, sizeof size, &size, NULL);
        require(size <= largest_constant, "constant memory");
    }
    return driver->clSetKernelArg(kernel, index, bytes, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group, cl_uint waits,
                     const cl_event *events, cl_event *done) {
    size_t size = 1;
    for (cl_uint axis = 0; axis < dimensions && axis < 3; axis++) {
        require(group[axis] <= group_sides[axis] && items[axis] % group[axis] == 0,
                "a group's sides");
        size *= group[axis];
    }
    require(size <= kernel_group, "a group's size");
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, waits,
                                          events, done);
}

void layer_fill(cl_icd_dispatch *layer) {
    layer->clGetDeviceInfo = get_device_info;
    layer->clGetKernelWorkGroupInfo = get_group_info;
    layer->clCreateBuffer = create_buffer;
    layer->clSetKernelArg = set_argument;
    layer->clEnqueueNDRangeKernel = launch;
}
