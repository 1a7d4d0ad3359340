#include "device/catalogue.h"

#include "base/checksum.h"
#include "base/ranks.h"
#include "base/system/worker.h"
#include "device/opencl.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const kind_names[] = {"discrete GPU", "integrated GPU", "accelerator", "CPU"};

#define QUERY(id, what, target) (clGetDeviceInfo(id, what, sizeof(target), &(target), NULL) == 0)

static bool speaks_opencl_c_1_2(cl_device_id id) {
    char version[256] = "";
    return QUERY(id, CL_DEVICE_OPENCL_C_VERSION, version) &&
           strncmp(version, "OpenCL C ", 9) == 0 && strncmp(version + 9, "1.2", 3) >= 0;
}

static const char *find_problem(cl_device_id id) {
    cl_bool available = CL_FALSE;
    cl_bool has_compiler = CL_FALSE;
    if (!QUERY(id, CL_DEVICE_AVAILABLE, available) || !available) {
        return "it is not available";
    }
    if (!QUERY(id, CL_DEVICE_COMPILER_AVAILABLE, has_compiler) || !has_compiler) {
        return "its driver has no compiler";
    }
    return speaks_opencl_c_1_2(id) ? NULL : "it lacks OpenCL C 1.2";
}

static DeviceKind kind_of(cl_device_type type, bool shares_host_memory) {
    if (type & CL_DEVICE_TYPE_CPU) {
        return KIND_CPU;
    }
    if (type & CL_DEVICE_TYPE_GPU) {
        return shares_host_memory ? KIND_INTEGRATED_GPU : KIND_DISCRETE_GPU;
    }
    return KIND_ACCELERATOR;
}

static void describe(CatalogueEntry *entry, cl_device_id id) {
    DeviceFacts *facts = &entry->facts;
    cl_device_type type = 0;
    cl_bool unified = CL_FALSE;
    cl_uint units = 0;
    cl_uint vector_floats = 0;
    size_t sides[16] = {0}; /* a device may have more than three dimensions */
    const bool answered =
        QUERY(id, CL_DEVICE_NAME, facts->name) && QUERY(id, CL_DRIVER_VERSION, entry->driver) &&
        QUERY(id, CL_DEVICE_TYPE, type) && QUERY(id, CL_DEVICE_HOST_UNIFIED_MEMORY, unified) &&
        QUERY(id, CL_DEVICE_MAX_COMPUTE_UNITS, units) &&
        QUERY(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, vector_floats) &&
        QUERY(id, CL_DEVICE_GLOBAL_MEM_SIZE, facts->memory_bytes) &&
        QUERY(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, facts->largest_buffer_bytes) &&
        QUERY(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides);
    memcpy(facts->longest_group_sides, sides, sizeof facts->longest_group_sides);
    entry->device_id = id;
    entry->kind = kind_of(type, unified);
    facts->is_cpu = entry->kind == KIND_CPU;
    facts->compute_units = (int)units;
    facts->vector_floats = (int)vector_floats;
    facts->shares_host_memory = unified || facts->is_cpu;
    facts->borrows_caller = facts->is_cpu && strstr(entry->platform, "Intel");
    facts->fingerprint = checksum_extend(checksum_extend(units, facts->name, strlen(facts->name)),
                                         entry->driver, strlen(entry->driver));
    entry->info = (flurry_device_info){
        .name = facts->name,
        .platform = entry->platform,
        .driver = entry->driver,
        .kind = kind_names[entry->kind],
        .problem = answered ? find_problem(id) : "its driver does not answer",
        .memory_bytes = facts->memory_bytes,
        .compute_units = (int)units,
    };
}

static void add_platform(Catalogue *catalogue, cl_platform_id platform) {
    char name[sizeof catalogue->entries->platform] = "a nameless platform";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;
    const cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count);
    if (code != CL_SUCCESS) {
        snprintf(catalogue->broken[catalogue->broken_count++], sizeof catalogue->broken[0],
                 "%s: %s", name, opencl_error_name(code).text);
        return;
    }
    for (cl_uint index = 0; index < count && catalogue->count < MOST_DEVICES; index++) {
        CatalogueEntry *entry = &catalogue->entries[catalogue->count++];
        memcpy(entry->platform, name, sizeof name);
        entry->platform_id = platform;
        describe(entry, ids[index]);
    }
}

static void add_platforms(void *catalogue) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &count) != CL_SUCCESS) {
        count = 0;
    }
    for (cl_uint index = 0; index < count && index < MOST_PLATFORMS; index++) {
        add_platform(catalogue, platforms[index]);
    }
}

flurry_status catalogue_create(Catalogue **catalogue, flurry_error *error) {
    Catalogue *made = *catalogue = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->turn = ranks_local_index();
    /* While PoCL starts up for one thread, it tells any other that it has no device. */
    worker_run_alone(add_platforms, made);
    CatalogueEntry *best = catalogue_best(made);
    if (best) {
        best->info.is_default = true;
    }
    if (made->count > 0) {
        return FLURRY_OK;
    }
    error_set(error,
              "no OpenCL device was found%s%s%s. To run on the processor, install PoCL (on Debian "
              "and Ubuntu: sudo apt install pocl-opencl-icd). For a GPU, install its driver: "
              "nvidia-opencl-icd, intel-opencl-icd, or AMD's ROCm",
              made->broken_count ? " (" : "", made->broken[0], made->broken_count ? ")" : "");
    free(made);
    *catalogue = NULL;
    return FLURRY_NO_RESOURCES;
}

static bool is_better(const CatalogueEntry *entry, const CatalogueEntry *than) {
    if (!than || !entry->info.problem != !than->info.problem) {
        return !than || !entry->info.problem;
    }
    if (entry->kind != than->kind) {
        return entry->kind < than->kind;
    }
    return entry->kind != KIND_CPU && entry->facts.memory_bytes > than->facts.memory_bytes;
}

static bool matches(const CatalogueEntry *entry, size_t index, const char *wanted) {
    char *end = NULL;
    const unsigned long number = strtoul(wanted, &end, 10);
    if (*wanted && !*end && number < MOST_DEVICES) {
        return number == index;
    }
    return string_contains_any_case(entry->info.name, wanted) ||
           string_contains_any_case(entry->info.platform, wanted) ||
           string_contains_any_case(entry->info.kind, wanted);
}

/* The ranks on a machine take in turn the devices that are like the best, starting with it. Those
 * of another platform may be the same ones again. */
static CatalogueEntry *take_turn(Catalogue *catalogue, CatalogueEntry *best, const char *wanted) {
    CatalogueEntry *peers[MOST_DEVICES] = {best};
    int count = 1;
    for (size_t index = 0; index < catalogue->count; index++) {
        CatalogueEntry *entry = &catalogue->entries[index];
        if (entry != best && entry->kind == best->kind && entry->platform_id == best->platform_id &&
            !entry->info.problem && (!wanted || matches(entry, index, wanted))) {
            peers[count++] = entry;
        }
    }
    return peers[catalogue->turn % count];
}

CatalogueEntry *catalogue_best(Catalogue *catalogue) {
    CatalogueEntry *best = NULL;
    for (size_t index = 0; index < catalogue->count; index++) {
        best = is_better(&catalogue->entries[index], best) ? &catalogue->entries[index] : best;
    }
    return best && !best->info.problem ? take_turn(catalogue, best, NULL) : NULL;
}

flurry_status catalogue_find(Catalogue *catalogue, const char *wanted, CatalogueEntry **entry,
                             flurry_error *error) {
    *entry = NULL;
    Text known = {0};
    for (size_t index = 0; index < catalogue->count; index++) {
        CatalogueEntry *candidate = &catalogue->entries[index];
        text_append(&known, "%s%zu (%s)", index ? ", " : "", index, candidate->info.name);
        if (matches(candidate, index, wanted) && is_better(candidate, *entry)) {
            *entry = candidate;
        }
    }
    if (!*entry) {
        error_set(error, "no device matches \"%s\"; this machine has %s", wanted,
                  text_string(&known));
    }
    text_free(&known);
    *entry = *entry ? take_turn(catalogue, *entry, wanted) : NULL;
    return *entry ? FLURRY_OK : FLURRY_NO_RESOURCES;
}
