#include "device/program.h"

#include "base/array.h"
#include "base/embedded.h"
#include "base/system.h"

#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile kernel_files[];

/* Not fast-relaxed-math or finite-math-only: they would remove the checks for NaN. Denormals are
 * flushed because a decaying flow is full of them, and they are slow on processors. */
static const char common_options[] = "-cl-std=CL1.2 -cl-kernel-arg-info -cl-denorms-are-zero";

static void release_program(void *item) {
    const Program *program = item;
    for (size_t index = 0; index < program->kernel_count; index++) {
        clReleaseKernel(program->kernels[index].handle);
    }
    if (program->handle) {
        clReleaseProgram(program->handle);
    }
}

static void fail_with_log(const Program *program, cl_int code) {
    Device *device = program->device;
    size_t length = 0;
    clGetProgramBuildInfo(program->handle, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
    char *log = array_new(length + 1, 1);
    if (log) {
        clGetProgramBuildInfo(program->handle, device->id, CL_PROGRAM_BUILD_LOG, length, log, NULL);
    }
    device_fail(device, FLURRY_NO_RESOURCES, "%s could not compile %s (%s); try another device\n%s",
                device->facts.name, program->file, opencl_error_name(code).text, log ? log : "");
    free(log);
}

static void build(Program *program, const char *source, const char *options) {
    Device *device = program->device;
    cl_int code = CL_SUCCESS;
    program->handle = clCreateProgramWithSource(device->context, 1, &source, NULL, &code);
    if (device_accept(device, code, "loading %s", program->file)) {
        code = clBuildProgram(program->handle, 1, &device->id, options, NULL, NULL);
        if (code != CL_SUCCESS) {
            fail_with_log(program, code);
        }
    }
}

Program *program_create(Device *device, const char *file, const char *definitions) {
    Program *program = device_own(device, sizeof *program, release_program);
    if (!program) {
        return NULL;
    }
    program->device = device;
    program->file = file;
    notify(&device->notifier, FLURRY_NOTICE_ACTIVITY, "compiling %s", file);
    const char *source = embedded_text(kernel_files, file);
    char *options = string_format("%s %s", common_options, definitions);
    if (source && options) {
        const double start = system_seconds();
        build(program, source, options);
        device->compile_seconds += system_seconds() - start;
    } else {
        device_fail(device, FLURRY_NO_RESOURCES, "cannot load the kernels of %s", file);
    }
    free(options);
    return device->status ? NULL : program;
}

static size_t element_bytes(const char *pointer_type) {
    if (strstr(pointer_type, "char")) {
        return 1;
    }
    return strstr(pointer_type, "short") ? 2 : 4;
}

static bool read_parameter(cl_kernel handle, cl_uint index, Signature *signature) {
    char *type = signature->at[index].type;
    cl_kernel_arg_type_qualifier qualifier = 0;
    if (clGetKernelArgInfo(handle, index, CL_KERNEL_ARG_TYPE_NAME, sizeof signature->at->type, type,
                           NULL) != CL_SUCCESS ||
        clGetKernelArgInfo(handle, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifier,
                           &qualifier, NULL) != CL_SUCCESS) {
        return false;
    }
    signature->at[index].is_buffer = strchr(type, '*') != NULL;
    signature->at[index].element_bytes =
        qualifier & CL_KERNEL_ARG_TYPE_RESTRICT ? element_bytes(type) : 0;
    return true;
}

static cl_int inspect(Kernel *kernel, cl_device_id id) {
    Signature *signature = &kernel->signature;
    const cl_int code = clGetKernelInfo(kernel->handle, CL_KERNEL_NUM_ARGS, sizeof signature->count,
                                        &signature->count, NULL);
    signature->typed = signature->count <= MOST_ARGUMENTS;
    for (cl_uint index = 0; signature->typed && index < signature->count; index++) {
        signature->typed = read_parameter(kernel->handle, index, signature);
    }
    return code ? code
                : clGetKernelWorkGroupInfo(kernel->handle, id, CL_KERNEL_WORK_GROUP_SIZE,
                                           sizeof kernel->largest_group, &kernel->largest_group,
                                           NULL);
}

Kernel *program_kernel(Program *program, const char *name) {
    for (size_t index = 0; index < program->kernel_count; index++) {
        if (string_equal(program->kernels[index].name, name)) {
            return &program->kernels[index];
        }
    }
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    Kernel *kernel = &program->kernels[program->kernel_count];
    if (program->kernel_count < MOST_KERNELS) {
        *kernel = (Kernel){.name = name, .handle = clCreateKernel(program->handle, name, &code)};
    }
    if (code == CL_SUCCESS) {
        program->kernel_count++;
        code = inspect(kernel, program->device->id);
    }
    return device_accept(program->device, code, "finding %s in %s", name, program->file) ? kernel
                                                                                         : NULL;
}
