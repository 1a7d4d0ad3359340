#include "results/recorder.h"

#include "base/plain_locale.h"

flurry_status flurry_recorder_create(flurry_sim *sim, const char *folder,
                                     flurry_recorder **recorder, flurry_error *error) {
    return IN_PLAIN_LOCALE(recorder_create(sim, folder, recorder, error));
}

flurry_status flurry_recorder_follow(flurry_recorder *recorder, flurry_error *error) {
    return IN_PLAIN_LOCALE(recorder_follow(recorder, error));
}

flurry_status flurry_recorder_finish(flurry_recorder *recorder, flurry_error *error) {
    return IN_PLAIN_LOCALE(recorder_finish(recorder, error));
}

void flurry_recorder_destroy(flurry_recorder *recorder) {
    recorder_destroy(recorder);
}
