
#include "base/ranks.h"
#include "sim/coupling/moving.h"
#include "sim/voxelise.h"
#include "site/advice.h"

#include <stdlib.h>

/* A fault in the scene is reported before the want of a device. */
static flurry_status prepare(const Scene *scene, const SimOptions *options, const Device *device,
                             Site *site, Plan *plan, Solids *solids, flurry_error *error) {
    TRY(site_make(site, scene, options->kept_grid, &options->notifier, error));
    TRY(plan_make(&site->scene, device ? device_facts(device) : NULL, plan, error));
    plan->coordinate_system = site->terrain.coordinate_system;
    advise_on_section(&site->scene, &plan->shape, &options->notifier);
    weather_warn(scene->weather, &options->notifier);
    means_check(&scene->settings.time, &options->notifier);
    TRY(solids_make(solids, site, &plan->shape, error));
    advise_on_entities(site, &plan->shape, solids, &options->notifier);
    return FLURRY_OK;
}

flurry_status sim_plan_only(const Scene *scene, const SimOptions *options, Site *site, Plan *plan,
                            Solids *solids, flurry_error *error) {
    Device *device = NULL;
    flurry_error cause;
    if (device_create(options->device, &options->notifier, &device, &cause) != FLURRY_OK) {
        if (options->device) {
            return FAIL(error, FLURRY_NO_RESOURCES, "%s", cause.message);
        }
        notify(&options->notifier, FLURRY_NOTICE_WARNING, "%s", cause.message);
    }
    const flurry_status status = prepare(scene, options, device, site, plan, solids, error);
    device_destroy(device);
    return status;
}

static void describe(Sim *sim) {
    const Settings *settings = &sim->settings;
    const GridShape *shape = &sim->plan.shape;
    const OptionalNumber duration = settings->time.duration;
    sim->info = (flurry_sim_info){.device = device_facts(sim->device)->name,
                                  .dimensions = shape->dimensions,
                                  .cells = {XYZ(shape->size)},
                                  .cell = shape->cell,
                                  .origin = {XYZ(shape->origin.at)},
                                  .turn = shape->turn,
                                  .north = settings->wind.north,
                                  .has_snow = settings->snow.present,
                                  .has_ground = sim->voxels.shape.has_ground,

                                  .finished = duration.given && duration.value == 0};
    for (size_t id = 0; id < sim->scene->feature_count; id++) {
        const Feature *feature = &sim->scene->features[id];
        sim->features[id] = (flurry_feature){feature->name,      feature->help, feature->key,
                                             feature->modifiers, feature->on,   false};
    }
    sim->display.solids = mesh_view(&sim->solids.mesh);
    sim_list_controls(sim);
}

static flurry_status lay_snow(Sim *sim, flurry_error *error) {
    SnowGround ground;
    const flurry_status status = snow_ground_make(&ground, &sim->voxels, error);
    if (!status) {
        snow_init(&sim->snow, &sim->grid, &ground, &sim->settings, &sim->plan.storm);
    }
    snow_ground_free(&ground);
    TRY(status);
    peaks_init(&sim->peaks, &sim->snow.snowpack);
    sim_list_controls(sim);
    snowpack_shape_wind(&sim->snow.snowpack, sim->features[FEATURE_SNOW_BLOCKS_WIND].on);
    return FLURRY_OK;
}

/* The wind starts round the snow that lies there, and the flakes start in that wind. */
static flurry_status start_models(Sim *sim, flurry_error *error) {
    const Settings *settings = &sim->settings;
    grid_init(&sim->grid, sim->device, &sim->plan.shape);
    site_open_grid(&sim->voxels, &sim->grid);
    if (sim->info.has_snow) {
        TRY(lay_snow(sim, error));
    }
    voxels_keep_only_floors(&sim->voxels);
    wind_init(&sim->wind, &sim->grid, settings, &sim->solids.panels);
    tracers_init(&sim->tracers, &sim->wind);
    means_init(&sim->means, &sim->grid, &settings->time);
    if (sim->info.has_snow) {
        snow_start(&sim->snow, sim->features[FEATURE_SNOWFALL].on);
    }
    TRY(moving_follow_scene(sim, error));
    TRY(planar_start(sim, error));
    TRY(device_finish(sim->device, error));
    return mesher_init(&sim->mesher, &sim->voxels, sim->info.has_snow ? &sim->snow.snowpack : NULL,
                       error);
}

static flurry_status build(Sim *sim, const SimOptions *options, flurry_error *error) {
    TRY(collective_compare_scenes(sim->scene, error));
    /* What is drawn of several blocks comes through the host. */
    const SharingRequest sharing =
        ranks_count() > 1 ? (SharingRequest){.interop = FLURRY_INTEROP_OFF} : options->sharing;
    flurry_error cause;
    const flurry_status opened =
        device_create_sharing(options->device, &options->notifier, &sharing, &sim->device, &cause);
    TRY(prepare(sim->scene, options, sim->device, &sim->site, &sim->plan, &sim->solids, error));
    if (domain_is_fitted(&sim->settings.domain)) {
        advise_on_grid(&sim->site, &sim->plan.shape, &options->notifier);
    }
    sim->scene = &sim->site.scene;
    sim->settings.domain = sim->scene->settings.domain;
    sim->settings.wind.north = sim->scene->settings.wind.north;
    if (opened != FLURRY_OK) {
        return FAIL(error, opened, "%s", cause.message);
    }
    forcing_init(sim);
    notify(&options->notifier, FLURRY_NOTICE_ACTIVITY, "voxelising");
    const flurry_status status =
        site_voxelise(&sim->voxels, &sim->settings, &sim->plan.shape, &sim->solids, error);
    if (status) {
        error_prefix(error, "%s", sim->scene->source);
        return status;
    }
    describe(sim);
    TRY(landscape_make(&sim->landscape, &sim->site, &sim->plan.shape, &sim->solids,
                       &sim->info.terrain, error));
    TRY(start_models(sim, error));
    sim->run_log.first_warnings = sim->run_log.warning_count;
    return event_rules_init(sim, error);
}

flurry_status sim_build(const Scene *scene, const SimOptions *options, Sim **sim,
                        flurry_error *error) {
    *sim = calloc(1, sizeof **sim);
    if (!*sim) {
        return FAIL_MEMORY(error);
    }
    (*sim)->scene = scene;
    (*sim)->settings = scene->settings;
    SimOptions overheard = *options;
    (*sim)->notifier = overheard.notifier = run_log_listen(&(*sim)->run_log, options->notifier);
    const flurry_status status = build(*sim, &overheard, error);
    if (status) {
        sim_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

static flurry_status create(const Scene *scene, const SimOptions *options, Sim **sim,
                            flurry_error *error) {
    TRY(sim_build(scene, options, sim, error));
    return event_rules_start(*sim, 0, error);
}

flurry_status sim_create(const Scene *scene, const SimOptions *options, Sim **sim,
                         flurry_error *error) {
    *sim = NULL;
    const flurry_status status =
        ON_ALL_RANKS(COLLECTIVE_CREATE, NULL, 0, create(scene, options, sim, error), error);
    if (status) {
        sim_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

void sim_destroy(Sim *sim) {
    if (!sim) {
        return;
    }
    ON_ALL_RANKS(COLLECTIVE_LEAVE, NULL, 0, FLURRY_OK, NULL);
    moving_free(sim);
    mesher_free(&sim->mesher);
    device_destroy(sim->device);
    voxels_free(&sim->voxels);
    free(sim->solid_shares.at);
    solids_free(&sim->solids);
    landscape_free(&sim->landscape);
    bus_free(&sim->bus);
    event_rules_free(&sim->event_rules);
    replay_free(&sim->replay);
    roster_free(&sim->roster, &sim->site.scene);
    site_free(&sim->site);
    free(sim->drawn_walls.posts);
    free(sim->standing_walls.posts);
    free(sim->splats);
    resumption_free(&sim->resumption);
    run_log_free(&sim->run_log);
    free(sim);
}
