#include "scene/mouse.h"
#include "scene/parameter.h"
#include "sim/sim.h"
#include "sim/site.h"

void sim_list_controls(Sim *sim) {
    Controls *controls = &sim->controls;
    controls->count = live_list(&sim->settings, controls->live);
    for (size_t index = 0; index < controls->count; index++) {
        const LiveParameter *live = &controls->live[index];
        const Parameter *row = live->row;
        const double value = live_get(&sim->settings, live);
        /* The one live parameter that can be "auto" is the acceleration. */
        controls->parameters[index] = (flurry_parameter){
            live->path,       row->unit ? row->unit : "",
            row->help,        row->choices,
            row->slider_low,  row->slider_high,
            row->logarithmic, isnan(value) ? sim->plan.storm.acceleration : value};
    }
    for (flurry_button button = FLURRY_LEFT; button <= FLURRY_RIGHT; button++) {
        controls->brushes[button] = mouse_brush(&sim->settings, button);
    }
    sim->info.wind_speed = sim->settings.wind.speed;
    sim->info.wind_from = sim->settings.wind.from;
    sim->info.snowfall = sim->settings.snow.fall;
    sim->info.acceleration = sim->plan.storm.acceleration;
    sim->info.spinning_up = sim->snow.spin_up > 0 && !sim->settings.time.acceleration.given;
    drive_describe(sim);
}

static flurry_status adopt(Sim *sim, const Settings *settings, flurry_error *error) {
    const bool wind_changes = settings->wind.speed != sim->settings.wind.speed ||
                              settings->wind.from != sim->settings.wind.from ||
                              settings->wind.advection != sim->settings.wind.advection;
    TRY(site_check_passage(&sim->voxels, settings, &sim->plan.shape, error));
    sim->settings = *settings;
    if (wind_changes) {
        wind_follow_settings(&sim->wind, &sim->settings.domain.boundaries);
    }
    if (sim->info.has_snow && !sim->drive.weather) {
        snow_follow_settings(&sim->snow);
    }
    sim_list_controls(sim);
    return device_check(sim->device, error);
}

flurry_status sim_set_parameter(Sim *sim, const char *path, double value, flurry_error *error) {
    LiveParameter live;
    Settings changed = sim->settings;
    TRY(live_find(&changed, path, &live, error));
    TRY(live_set(&changed, &live, value, error));
    return adopt(sim, &changed, error);
}

flurry_status sim_set_brush(Sim *sim, flurry_button button, const flurry_brush *brush,
                            flurry_error *error) {
    TRY(mouse_set_brush(&sim->settings, button, brush, error));
    sim_list_controls(sim);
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

void sim_write_scene(const Sim *sim, Text *text) {
    bool on[FEATURE_COUNT];
    for (int id = 0; id < FEATURE_COUNT; id++) {
        on[id] = sim->features[id].on;
    }
    scene_write(sim->scene, &sim->settings, on, text);
}
