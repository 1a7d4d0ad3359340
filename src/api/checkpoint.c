#include "checkpoint/checkpoint.h"

#include "api/needs.h"
#include "api/sized.h"
#include "base/plain_locale.h"
#include "flurry/checkpoint.h"
#include "world/world.h"

flurry_status flurry_sim_save_checkpoint(flurry_sim *sim, const char *path, flurry_error *error) {
    NEEDS(sim, path);
    TRY(check_is_no_input(sim, path, error));
    return IN_PLAIN_LOCALE(world_save_checkpoint(sim, path, error));
}

flurry_status flurry_sim_resume(const flurry_scene *scene, const char *path,
                                const flurry_sim_options *options, flurry_sim **sim,
                                flurry_error *error) {
    CLEAR(sim);
    NEEDS(scene, path, sim);
    const SimOptions known = sized_options(options);
    return IN_PLAIN_LOCALE(world_resume(scene, path, &known, sim, error));
}

bool flurry_has_checkpoint(const char *folder) {
    return checkpoint_is_in(folder);
}
