#include "cli/launch.h"

#include "base/file.h"
#include "base/ranks.h"
#include "base/system/system.h"

#include <stdlib.h>

#ifdef FLURRY_MPI_MODULE

/* It is beside a command that has been built, and among the libraries of an installed one. */
static char *find_module(void) {
    char *program = system_program_path();
    char *module = program ? path_beside(program, path_name(FLURRY_MPI_MODULE)) : NULL;
    if (module && !path_exists(module)) {
        free(module);
        module = path_beside(program, FLURRY_MPI_MODULE);
    }
    free(program);
    return module;
}

static flurry_status join(flurry_error *error) {
    char *module = find_module();
    const flurry_status status = module ? ranks_join(module, error) : FAIL_MEMORY(error);
    free(module);
    return status;
}

#else

static flurry_status join(flurry_error *error) {
    return FAIL(error, FLURRY_NO_RESOURCES,
                "%d ranks were started, but this build has no MPI. Install it (libopenmpi-dev) and "
                "build with -DFLURRY_MPI=ON, or run without a launcher",
                ranks_launch().count);
}

#endif

flurry_status launch_join(flurry_error *error) {
    return ranks_launch().count > 1 ? join(error) : FLURRY_OK;
}
