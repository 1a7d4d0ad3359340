#include "sim/fields.h"

#include "api/needs.h"
#include "base/plain_locale.h"

#include <string.h>

const flurry_field_info *flurry_sim_field_at(flurry_sim *sim, size_t index) {
    return fields_at(sim, index);
}

const flurry_field_info *flurry_sim_field(flurry_sim *sim, const char *name) {
    return fields_find(sim, name);
}

flurry_status flurry_sim_read_field(flurry_sim *sim, const char *name, float *values, size_t count,
                                    flurry_error *error) {
    NEEDS(sim, name, values);
    return fields_read(sim, name, values, count, error);
}

flurry_status flurry_sim_write_field(flurry_sim *sim, const char *name, const float *values,
                                     size_t count, flurry_error *error) {
    NEEDS(sim, name, values);
    return IN_PLAIN_LOCALE(fields_write(sim, name, values, count, error));
}

flurry_status flurry_sim_wind_at(flurry_sim *sim, const double position[3], double wind[3],
                                 flurry_error *error) {
    NEEDS(sim, position, wind);
    const Vec3 point = vec3(XYZ(position));
    if (!(vec3_length(point) < 1e9)) {
        return FAIL(error, FLURRY_BAD_INPUT, "a position must be finite, and within 1e9 m");
    }
    Vec3 found;
    TRY(IN_PLAIN_LOCALE(sim_sample_wind(sim, &point, 1, &found, error)));
    memcpy(wind, found.at, sizeof found.at);
    return FLURRY_OK;
}

flurry_status flurry_sim_snow_mesh(flurry_sim *sim, const flurry_mesh **mesh, flurry_error *error) {
    CLEAR(mesh);
    NEEDS(sim, mesh);
    const SnowMesh *surface = NULL;
    *mesh = &sim->display.snow;
    TRY(sim_snow_surface(sim, &surface, error));
    sim->display.snow = mesh_view(&surface->contour.mesh);
    return FLURRY_OK;
}
