#include "base/array.h"
#include "sim/sim.h"

static const double strongest_push = 1000;

flurry_status sim_splat(Sim *sim, const flurry_splat *splat, flurry_error *error) {
    const bool sound = vec3_length(vec3(XYZ(splat->position))) < 1e9 &&
                       vec3_length(vec3(XYZ(splat->push))) <= strongest_push &&
                       splat->radius >= 1e-6 && splat->radius <= 1e6 && splat->snow >= 0 &&
                       splat->snow <= 1e3;
    if (!sound) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "a splat needs a finite position, a radius from 1e-6 to 1e6 m, a push of at "
                    "most %g m/s, and from 0 to 1000 m of snow",
                    strongest_push);
    }
    if (!ARRAY_RESERVE(sim->splats, sim->splat_capacity, sim->splat_count + 1)) {
        return FAIL_MEMORY(error);
    }
    sim->splats[sim->splat_count++] = *splat;
    return FLURRY_OK;
}

flurry_status sim_set_feature(Sim *sim, const char *name, bool on, flurry_error *error) {
    Nearest nearest = {.wanted = name};
    for (int id = 0; id < FEATURE_COUNT; id++) {
        if (string_equal(sim->features[id].name, name)) {
            sim->features[id].on = on;
            return FLURRY_OK;
        }
        nearest_offer(&nearest, sim->features[id].name);
    }
    return FAIL(error, FLURRY_BAD_INPUT, "unknown feature \"%s\"; the nearest known one is \"%s\"",
                name, nearest.name);
}
