/* What the OpenCL layers of the tests share. The loader takes them from OPENCL_LAYERS, and the last
 * one there is the nearest to the program. */
#ifndef LAYERS_LAYER_H
#define LAYERS_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300

#include <CL/cl_layer.h>
#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* The next layer, or the driver. */
extern const cl_icd_dispatch *driver;

/* Each layer defines this, to name the calls that it takes. */
void layer_fill(cl_icd_dispatch *layer);

/* Fails a call that returns a handle. */
void *refuse(cl_int code, cl_int *result);

/* Answers a query. */
cl_int answer(const void *data, size_t bytes, size_t room, void *value, size_t *needed);

#pragma GCC visibility pop

typedef void ContextCallback(const char *, const void *, size_t, void *);
typedef void BuildCallback(cl_program, void *);

#endif
