#include "api/needs.h"
#include "api/sized.h"
#include "base/file.h"
#include "base/plain_locale.h"
#include "sim/sim.h"

const flurry_parameter *flurry_sim_parameter_at(const flurry_sim *sim, size_t index) {
    return index < sim->controls.count ? &sim->controls.parameters[index] : NULL;
}

flurry_status flurry_sim_set_parameter(flurry_sim *sim, const char *path, double value,
                                       flurry_error *error) {
    NEEDS(sim, path);
    return IN_PLAIN_LOCALE(sim_set_parameter(sim, path, value, error));
}

const flurry_brush *flurry_sim_brush(const flurry_sim *sim, flurry_button button) {
    return &sim->controls.brushes[button == FLURRY_LEFT ? FLURRY_LEFT : FLURRY_RIGHT];
}

flurry_status flurry_sim_set_brush(flurry_sim *sim, flurry_button button, const flurry_brush *brush,
                                   flurry_error *error) {
    NEEDS(sim, brush);
    flurry_brush known = FLURRY_BRUSH_INIT;
    sized_copy(&known, sizeof known, brush);
    return sim_set_brush(sim, button, &known, error);
}

static flurry_status save_scene(const flurry_sim *sim, const char *path, flurry_error *error) {
    Text text = {0};
    sim_write_scene(sim, &text);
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
    *ledger = &sim->controls.ledger;
    return sim_count_snow(sim, &sim->controls.ledger, error);
}
