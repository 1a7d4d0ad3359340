#include "kernels/tour.h"

#include "base/array.h"
#include "base/error.h"

#include <stdlib.h>

static flurry_status show(flurry_sim *sim, flurry_frame_mode mode, flurry_error *error) {
    const flurry_frame *frame = NULL;
    return flurry_sim_frame(sim, mode, &frame, error);
}

/* One at a time, as some hide others. */
static flurry_status show_features(flurry_sim *sim, flurry_error *error) {
    TRY(show(sim, FLURRY_FRAME_EXACT, error));
    const flurry_feature *feature;
    for (size_t index = 0; (feature = flurry_sim_feature_at(sim, index)); index++) {
        TRY(*feature->key ? flurry_sim_set_feature(sim, feature->name, false, error) : FLURRY_OK);
    }
    for (size_t index = 0; (feature = flurry_sim_feature_at(sim, index)); index++) {
        if (!feature->on) {
            TRY(flurry_sim_set_feature(sim, feature->name, true, error));
            TRY(show(sim, FLURRY_FRAME_EXACT, error));
            TRY(flurry_sim_set_feature(sim, feature->name, false, error));
        }
    }
    return FLURRY_OK;
}

static flurry_status read_fields(flurry_sim *sim, flurry_error *error) {
    const flurry_field_info *field;
    for (size_t index = 0; (field = flurry_sim_field_at(sim, index)); index++) {
        float *values = array_new(field->count, sizeof *values);
        const flurry_status status =
            values ? flurry_sim_read_field(sim, field->name, values, field->count, error)
                   : FAIL_MEMORY(error);
        free(values);
        TRY(status);
    }
    return FLURRY_OK;
}

static flurry_status play(flurry_sim *sim, const char *folder, flurry_error *error) {
    flurry_recorder *recorder = NULL;
    flurry_status status =
        folder ? flurry_recorder_create(sim, folder, &recorder, error) : FLURRY_OK;
    while (!status && !flurry_sim_get_info(sim)->finished) {
        status = flurry_sim_step(sim, error);
        status = status || !recorder ? status : flurry_recorder_follow(recorder, error);
        status = status ? status : show(sim, FLURRY_FRAME_LATEST, error);
    }
    flurry_recorder_destroy(recorder);
    return status;
}

flurry_status tour(flurry_sim *sim, const char *folder, flurry_error *error) {
    TRY(play(sim, folder, error));
    TRY(show_features(sim, error));
    TRY(read_fields(sim, error));
    double wind[3];
    TRY(flurry_sim_wind_at(sim, flurry_sim_get_info(sim)->origin, wind, error));
    return flurry_sim_wait(sim, error);
}
