#include "binaries.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A file is named by the FNV-1a hash of its key and of the device's name. */
static bool find_path(char path[PATH_MAX], cl_device_id device, const char *key) {
    const char *folder = getenv("TEST_BINARIES");
    char name[256] = "";
    driver->clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    uint64_t hash = 0xcbf29ce484222325U;
    for (int part = 0; part < 2; part++) {
        for (const char *at = part ? key : name; *at; at++) {
            hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
        }
    }
    return folder && snprintf(path, PATH_MAX, "%s/%016" PRIx64, folder, hash) < PATH_MAX;
}

/* The caller frees it. */
static unsigned char *read_whole(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    unsigned char *bytes = length > 0 ? malloc((size_t)length) : NULL;
    *size = (size_t)length;
    rewind(file);
    if (bytes && fread(bytes, 1, *size, file) != *size) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

cl_program binary_load(cl_context context, cl_device_id device, const char *key,
                       const char *options) {
    char path[PATH_MAX];
    size_t size = 0;
    unsigned char *bytes = find_path(path, device, key) ? read_whole(path, &size) : NULL;
    cl_program program =
        bytes ? driver->clCreateProgramWithBinary(context, 1, &device, &size,
                                                  (const unsigned char *[]){bytes}, NULL, NULL)
              : NULL;
    free(bytes);
    if (program && driver->clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS) {
        driver->clReleaseProgram(program);
        return NULL;
    }
    return program;
}

/* For a binary, the driver compiles every kernel once more. So the first process to build a program
 * only leaves an empty file, as many are built by no other. */
static bool was_built_before(const char *path) {
    FILE *mark = fopen(path, "wx");
    if (mark) {
        fclose(mark);
    }
    return !mark && errno == EEXIST;
}

/* It appears whole or not at all, as other tests are running. */
void binary_keep(cl_program program, const char *key) {
    cl_device_id device = NULL;
    char path[PATH_MAX];
    char draft[PATH_MAX + 32];
    size_t size = 0;
    driver->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id), &device, NULL);
    if (!find_path(path, device, key) || !was_built_before(path)) {
        return;
    }
    driver->clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    unsigned char *bytes = size ? malloc(size) : NULL;
    snprintf(draft, sizeof draft, "%s.%ld", path, (long)getpid());
    FILE *file = bytes && driver->clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes,
                                                   &bytes, NULL) == CL_SUCCESS
                     ? fopen(draft, "wb")
                     : NULL;
    if (file) {
        const bool is_written = fwrite(bytes, 1, size, file) == size;
        if (fclose(file) != 0 || !is_written || rename(draft, path) != 0) {
            remove(draft);
        }
    }
    free(bytes);
}
