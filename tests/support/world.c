#include "support/world.h"

#include <stdio.h>

Sim *world_make(const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    test_double_quotes(text);
    flurry_error error;
    Scene *scene = NULL;
    Sim *sim = NULL;
    assert_ok(scene_parse("test.json", text, strlen(text), (Overrides){0}, &scene, &error));
    assert_ok(weather_attach(scene, &error));
    assert_ok(sim_create(scene, &(SimOptions){0}, &sim, &error));
    return sim;
}

void world_free(Sim *sim) {
    Scene *scene = (Scene *)sim->site.given;
    sim_destroy(sim);
    scene_destroy(scene);
}

void world_step(Sim *sim, int steps) {
    flurry_error error;
    for (int step = 0; step < steps; step++) {
        assert_ok(sim_step(sim, &error));
    }
}

void world_run_to_end(Sim *sim) {
    while (!sim->info.finished) {
        world_step(sim, 1);
    }
}

Outcome world_measure(Sim *sim) {
    flurry_error error;
    Outcome outcome;
    assert_ok(sim_measure(sim, &outcome, &error));
    return outcome;
}

const flurry_frame *world_frame(Sim *sim, flurry_frame_mode mode) {
    flurry_error error;
    const flurry_frame *frame = NULL;
    assert_ok(flurry_sim_frame(sim, mode, &frame, &error));
    return frame;
}

Vec3 world_wind_at(Sim *sim, double x, double y, double z) {
    flurry_error error;
    const Vec3 point = vec3(x, y, z);
    Vec3 wind;
    assert_ok(sim_sample_wind(sim, &point, 1, &wind, &error));
    return wind;
}

double world_depth(Sim *sim, int x, int y, int storey) {
    flurry_error error;
    const SnowMesh *surface = NULL;
    assert_ok(sim_snow_surface(sim, &surface, &error));
    const size_t *first = &sim->voxels.first_floor[voxels_column(&sim->voxels, x, y)];
    assert_that(first[0] + storey < first[1], "column %d, %d has no storey %d", x, y, storey);
    return surface->depths[first[0] + storey] * sim->info.cell;
}

void *world_gather(const Sim *sim, const Buffer *field, int normal) {
    void *dense = array_new(grid_dense_count(&sim->grid, normal),
                            grid_element_bytes(&sim->grid.layout, field));
    assert_that(dense, "out of memory");
    grid_gather(&sim->grid, field, normal, dense);
    return dense;
}

double world_peek(const Sim *sim, const Buffer *field, int x, int y, int z) {
    float value = 0;
    buffer_read(field, layout_at(&sim->grid.layout, x, y, z) * sizeof value, &value, sizeof value);
    return value;
}

void world_poke(const Sim *sim, Buffer *field, int x, int y, int z, float value) {
    buffer_write(field, layout_at(&sim->grid.layout, x, y, z) * sizeof value, &value, sizeof value);
}

void world_assert_ledger_closes(Sim *sim) {
    const flurry_ledger ledger = world_measure(sim).ledger;
    const double given =
        ledger.initial_kg + ledger.fallen_kg + ledger.blown_in_kg + ledger.painted_kg;
    assert_below(0, given);
    assert_near(ledger.settled_kg + ledger.airborne_kg + ledger.left_kg, given, 1e-12 * given);
}

void world_set(Sim *sim, const char *path, double value) {
    flurry_error error;
    assert_ok(flurry_sim_set_parameter(sim, path, value, &error));
}

void world_splat(Sim *sim, flurry_splat splat) {
    flurry_error error;
    assert_ok(sim_splat(sim, &splat, &error));
}
