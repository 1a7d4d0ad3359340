#include "sim/sim.h"

flurry_status sim_check(Sim *sim, flurry_error *error) {
    TRY(device_check(sim->device, error));
    if (sim->diverged) {
        return FAIL(error, FLURRY_DIVERGED,
                    "%s: the wind blew up by step %llu, after %.4g s; try weaker pushes, heat or "
                    "wind.confinement, a shorter time.step, or a lower wind.tolerance",
                    sim->scene->source, (unsigned long long)sim->info.steps,
                    sim->info.wind_seconds);
    }
    return FLURRY_OK;
}
