/* Builds each program once a process, in one context. Even with a full cache PoCL takes most of a
 * second to build a world's programs, and tests make hundreds of worlds. Those that start the
 * command many times get the programs from each other, as binaries. */
#include "binaries.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct Built {
    struct Built *next;
    cl_program program;
    char key[]; /* the options, and then the source */
} Built;

/* A program that was never built, because its like had been. */
typedef struct StandIn {
    struct StandIn *next;
    cl_program program, like;
} StandIn;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static cl_device_id kept_device;
static cl_context kept_context;
static Built *built;
static StandIn *stand_ins;

static cl_context create_context(const cl_context_properties *list, cl_uint count,
                                 const cl_device_id *devices, ContextCallback *callback, void *data,
                                 cl_int *result) {
    pthread_mutex_lock(&lock);
    const bool is_plain = list[2] == 0;
    if (is_plain && !kept_context) {
        kept_context = driver->clCreateContext(list, count, devices, callback, data, result);
        kept_device = *devices;
    }
    const bool is_kept = is_plain && kept_context && kept_device == *devices;
    pthread_mutex_unlock(&lock);
    if (!is_kept) {
        return driver->clCreateContext(list, count, devices, callback, data, result);
    }
    *result = driver->clRetainContext(kept_context);
    return kept_context;
}

/* NULL for a program of another context. */
static Built *describe(cl_program program, const char *options) {
    cl_context context = NULL;
    size_t length = 0;
    driver->clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(cl_context), &context, NULL);
    driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &length);
    Built *entry =
        context == kept_context ? calloc(1, sizeof *entry + strlen(options) + length + 1) : NULL;
    if (entry) {
        entry->program = program;
        driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, length, stpcpy(entry->key, options),
                                 NULL);
    }
    return entry;
}

/* One that is like it, from this process or an earlier one; or NULL. Takes over the entry if it
 * returns that. */
static const Built *find_like(Built *entry, const char *options) {
    for (const Built *like = built; like; like = like->next) {
        if (strcmp(like->key, entry->key) == 0) {
            return like;
        }
    }
    cl_program loaded = binary_load(kept_context, kept_device, entry->key, options);
    if (loaded) {
        entry->program = loaded;
        entry->next = built;
        built = entry;
    }
    return loaded ? entry : NULL;
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, BuildCallback *callback, void *data) {
    pthread_mutex_lock(&lock);
    Built *entry = describe(program, options);
    const Built *like = entry ? find_like(entry, options) : NULL;
    StandIn *stand_in = like ? malloc(sizeof *stand_in) : NULL;
    const cl_int code =
        stand_in ? CL_SUCCESS
                 : driver->clBuildProgram(program, count, devices, options, callback, data);
    if (stand_in) {
        *stand_in = (StandIn){stand_ins, program, like->program};
        stand_ins = stand_in;
    }
    if (entry && !like && code == CL_SUCCESS) {
        driver->clRetainProgram(program);
        binary_keep(program, entry->key);
        entry->next = built;
        built = entry;
    } else if (entry != like) {
        free(entry);
    }
    pthread_mutex_unlock(&lock);
    return code;
}

static StandIn **find_stand_in(cl_program program) {
    StandIn **link = &stand_ins;
    while (*link && (*link)->program != program) {
        link = &(*link)->next;
    }
    return link;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *result) {
    pthread_mutex_lock(&lock);
    const StandIn *stand_in = *find_stand_in(program);
    cl_kernel kernel = driver->clCreateKernel(stand_in ? stand_in->like : program, name, result);
    pthread_mutex_unlock(&lock);
    return kernel;
}

static cl_int release_program(cl_program program) {
    cl_uint holders = 0;
    driver->clGetProgramInfo(program, CL_PROGRAM_REFERENCE_COUNT, sizeof holders, &holders, NULL);
    pthread_mutex_lock(&lock);
    StandIn **link = find_stand_in(program);
    StandIn *stand_in = holders == 1 ? *link : NULL;
    *link = stand_in ? stand_in->next : *link;
    pthread_mutex_unlock(&lock);
    free(stand_in);
    return driver->clReleaseProgram(program);
}

void layer_fill(cl_icd_dispatch *layer) {
    layer->clCreateContext = create_context;
    layer->clBuildProgram = build;
    layer->clCreateKernel = create_kernel;
    layer->clReleaseProgram = release_program;
}
