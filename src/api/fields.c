#include "world/world.h"

#include "api/needs.h"
#include "base/plain_locale.h"

#include <string.h>

const flurry_field_info *flurry_sim_field_at(flurry_sim *sim, size_t index) {
    return sim_field_at(sim->sim, index);
}

const flurry_field_info *flurry_sim_field(flurry_sim *sim, const char *name) {
    return sim_find_field(sim->sim, name);
}

flurry_status flurry_sim_read_field(flurry_sim *sim, const char *name, float *values, size_t count,
                                    flurry_error *error) {
    NEEDS(sim, name, values);
    return sim_read_field(sim->sim, name, values, count, error);
}

flurry_status flurry_sim_write_field(flurry_sim *sim, const char *name, const float *values,
                                     size_t count, flurry_error *error) {
    NEEDS(sim, name, values);
    return IN_PLAIN_LOCALE(world_write_field(sim, name, values, count, error));
}

flurry_status flurry_sim_show_field(flurry_sim *sim, const char *name, flurry_error *error) {
    NEEDS(sim);
    return display_show_field(&sim->display, name, error);
}

bool flurry_sim_can_show_field(const flurry_sim *sim, const char *name) {
    return name && display_can_show_field(&sim->display, name);
}

flurry_status flurry_sim_wind_at(flurry_sim *sim, const double position[3], double wind[3],
                                 flurry_error *error) {
    NEEDS(sim, position, wind);
    const Vec3 point = vec3(XYZ(position));
    if (!(vec3_length(point) < 1e9)) {
        return FAIL(error, FLURRY_BAD_INPUT, "a position must be finite, and within 1e9 m");
    }
    AirSample found;
    TRY(IN_PLAIN_LOCALE(monitors_sample_air(&sim->monitors, false, &point, 1, &found, error)));
    memcpy(wind, found.wind.at, sizeof found.wind.at);
    return FLURRY_OK;
}

flurry_status flurry_sim_snow_mesh(flurry_sim *sim, const flurry_mesh **mesh, flurry_error *error) {
    CLEAR(mesh);
    NEEDS(sim, mesh);
    const Mesh *surface = NULL;
    *mesh = &sim->display.snow;
    TRY(display_snow_mesh(&sim->display, &surface, error));
    sim->display.snow = mesh_view(surface);
    return FLURRY_OK;
}
