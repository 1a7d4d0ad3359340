#include "api/sized.h"
#include "flurry/flurry.h"

const char *flurry_version(void) {
    return FLURRY_VERSION;
}

flurry_status flurry_sim_create(const flurry_scene *scene, const flurry_sim_options *options,
                                flurry_sim **sim, flurry_error *error) {
    const SimOptions known = sized_options(options);
    return sim_create(scene, &known, sim, error);
}

void flurry_sim_destroy(flurry_sim *sim) {
    sim_destroy(sim);
}

flurry_status flurry_sim_step(flurry_sim *sim, flurry_error *error) {
    return sim_step(sim, error);
}

void flurry_sim_limit_step(flurry_sim *sim, double seconds) {
    const double limit = seconds > 0 && isfinite(seconds) ? seconds : 0;
    if (limit != sim->step_limit) {
        sim_command(sim, &(Command){COMMAND_LIMIT, .value = limit}, NULL);
    }
}

flurry_status flurry_sim_wait(flurry_sim *sim, flurry_error *error) {
    return sim_wait(sim, error);
}

const flurry_sim_info *flurry_sim_get_info(const flurry_sim *sim) {
    return &sim->info;
}

flurry_status flurry_sim_splat(flurry_sim *sim, const flurry_splat *splat, flurry_error *error) {
    flurry_splat known = FLURRY_SPLAT_INIT;
    sized_copy(&known, sizeof known, splat);
    return sim_command(sim, &(Command){COMMAND_SPLAT, .splat = known}, error);
}

const flurry_feature *flurry_sim_feature_at(const flurry_sim *sim, size_t index) {
    return index < FEATURE_COUNT ? &sim->features[index] : NULL;
}

const flurry_feature *flurry_sim_feature(const flurry_sim *sim, const char *name) {
    for (int id = 0; id < FEATURE_COUNT; id++) {
        if (string_equal(sim->features[id].name, name)) {
            return &sim->features[id];
        }
    }
    return NULL;
}

flurry_status flurry_sim_set_feature(flurry_sim *sim, const char *name, bool on,
                                     flurry_error *error) {
    return sim_set_feature(sim, name, on, error);
}
