#include "failing.h"

#include "layer.h"

Failing failing;

static bool fails(const char *call) {
    if (++failing.calls != failing.doomed) {
        return false;
    }
    failing.failed = call;
    return true;
}

static void *held(void *handle) {
    failing.held += handle != NULL;
    return handle;
}

static cl_int with_event(cl_int code, const cl_event *done) {
    failing.held += code == CL_SUCCESS && done;
    return code;
}

/* The bodies of calls that make something, and of those that queue something. */
#define MAKE(call, ...) \
    (fails(#call) ? refuse(CL_OUT_OF_HOST_MEMORY, result) : held(driver->call(__VA_ARGS__, result)))
#define QUEUE(call, ...)                \
    (fails(#call) ? CL_OUT_OF_RESOURCES \
                  : with_event(driver->call(queue, __VA_ARGS__, waits, events, done), done))
#define EVENTS cl_uint waits, const cl_event *events, cl_event *done

static cl_context create_context(const cl_context_properties *list, cl_uint count,
                                 const cl_device_id *devices, ContextCallback *callback, void *data,
                                 cl_int *result) {
    return MAKE(clCreateContext, list, count, devices, callback, data);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *result) {
    return MAKE(clCreateCommandQueue, context, device, properties);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t bytes, void *host,
                            cl_int *result) {
    return MAKE(clCreateBuffer, context, flags, bytes, host);
}

static void *map(cl_command_queue queue, cl_mem memory, cl_bool blocks, cl_map_flags flags,
                 size_t offset, size_t bytes, EVENTS, cl_int *result) {
    return MAKE(clEnqueueMapBuffer, queue, memory, blocks, flags, offset, bytes, waits, events,
                done);
}

static cl_int unmap(cl_command_queue queue, cl_mem memory, void *mapped, EVENTS) {
    failing.held--;
    return driver->clEnqueueUnmapMemObject(queue, memory, mapped, waits, events, done);
}

static cl_program create_program(cl_context context, cl_uint count, const char **sources,
                                 const size_t *lengths, cl_int *result) {
    return MAKE(clCreateProgramWithSource, context, count, sources, lengths);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, BuildCallback *callback, void *data) {
    return fails("clBuildProgram")
               ? CL_BUILD_PROGRAM_FAILURE
               : driver->clBuildProgram(program, count, devices, options, callback, data);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *result) {
    return MAKE(clCreateKernel, program, name);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group, EVENTS) {
    return QUEUE(clEnqueueNDRangeKernel, kernel, dimensions, offset, items, group);
}

static cl_int fill(cl_command_queue queue, cl_mem memory, const void *pattern, size_t period,
                   size_t offset, size_t bytes, EVENTS) {
    return QUEUE(clEnqueueFillBuffer, memory, pattern, period, offset, bytes);
}

static cl_int copy(cl_command_queue queue, cl_mem source, cl_mem target, size_t from, size_t to,
                   size_t bytes, EVENTS) {
    return QUEUE(clEnqueueCopyBuffer, source, target, from, to, bytes);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset,
                          size_t bytes, void *data, EVENTS) {
    return QUEUE(clEnqueueReadBuffer, memory, blocks, offset, bytes, data);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocks, size_t offset,
                           size_t bytes, const void *data, EVENTS) {
    return QUEUE(clEnqueueWriteBuffer, memory, blocks, offset, bytes, data);
}

#define RELEASE(kind, type)                     \
    static cl_int release_##kind(type handle) { \
        failing.held--;                         \
        return driver->clRelease##kind(handle); \
    }

RELEASE(Context, cl_context)
RELEASE(CommandQueue, cl_command_queue)
RELEASE(MemObject, cl_mem)
RELEASE(Program, cl_program)
RELEASE(Kernel, cl_kernel)
RELEASE(Event, cl_event)

void layer_fill(cl_icd_dispatch *layer) {
    *layer = (cl_icd_dispatch){.clCreateContext = create_context,
                               .clCreateCommandQueue = create_queue,
                               .clCreateBuffer = create_buffer,
                               .clEnqueueMapBuffer = map,
                               .clEnqueueUnmapMemObject = unmap,
                               .clCreateProgramWithSource = create_program,
                               .clBuildProgram = build,
                               .clCreateKernel = create_kernel,
                               .clEnqueueNDRangeKernel = launch,
                               .clEnqueueFillBuffer = fill,
                               .clEnqueueCopyBuffer = copy,
                               .clEnqueueReadBuffer = read_buffer,
                               .clEnqueueWriteBuffer = write_buffer,
                               .clReleaseContext = release_Context,
                               .clReleaseCommandQueue = release_CommandQueue,
                               .clReleaseMemObject = release_MemObject,
                               .clReleaseProgram = release_Program,
                               .clReleaseKernel = release_Kernel,
                               .clReleaseEvent = release_Event};
}
