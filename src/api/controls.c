#include "api/needs.h"
#include "api/sized.h"
#include "base/file.h"
#include "base/plain_locale.h"
#include "world/world.h"

const flurry_parameter *flurry_sim_parameter_at(const flurry_sim *sim, size_t index) {
    return sim_parameter_at(sim->sim, index);
}

flurry_status flurry_sim_set_parameter(flurry_sim *sim, const char *path, double value,
                                       flurry_error *error) {
    NEEDS(sim, path);
    return IN_PLAIN_LOCALE(
        events_command(&sim->events, &(Command){COMMAND_SET, path, .value = value}, error));
}

const flurry_brush *flurry_sim_brush(const flurry_sim *sim, flurry_button button) {
    return sim_brush(sim->sim, button);
}

flurry_status flurry_sim_set_brush(flurry_sim *sim, flurry_button button, const flurry_brush *brush,
                                   flurry_error *error) {
    NEEDS(sim, brush);
    flurry_brush known = FLURRY_BRUSH_INIT;
    sized_copy(&known, sizeof known, brush);
    return sim_set_brush(sim->sim, button, &known, error);
}

static flurry_status save_scene(const flurry_sim *sim, const char *path, flurry_error *error) {
    Text text = {0};
    sim_write_scene(sim->sim, &text);
    const flurry_status status = file_write(path, &text, error);
    text_free(&text);
    return status;
}

flurry_status flurry_sim_save_scene(const flurry_sim *sim, const char *path, flurry_error *error) {
    NEEDS(sim, path);
    return IN_PLAIN_LOCALE(save_scene(sim, path, error));
}

flurry_status flurry_sim_ledger(flurry_sim *sim, const flurry_ledger **ledger,
                                flurry_error *error) {
    CLEAR(ledger);
    NEEDS(sim, ledger);
    const Level *level = sim_level(sim->sim);
    sim->ledger = level->has_snow ? snow_ledger(&level->snow) : (flurry_ledger){0};
    *ledger = &sim->ledger;
    return device_check(level->grid.device, error);
}
