#include "cli/launch.h"

#include "base/ranks.h"

#ifdef FLURRY_MPI
static flurry_status join(flurry_error *error) {
    return ranks_join(error);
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
