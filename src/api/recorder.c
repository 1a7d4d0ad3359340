#include "results/recorder.h"

#include "api/needs.h"
#include "base/plain_locale.h"

flurry_status flurry_recorder_create(flurry_sim *sim, const char *folder,
                                     flurry_recorder **recorder, flurry_error *error) {
    CLEAR(recorder);
    NEEDS(sim, folder, recorder);
    return IN_PLAIN_LOCALE(recorder_create(sim, folder, recorder, error));
}

flurry_status flurry_recorder_resume(flurry_sim *sim, const char *folder,
                                     flurry_recorder **recorder, flurry_error *error) {
    CLEAR(recorder);
    NEEDS(sim, folder, recorder);
    return IN_PLAIN_LOCALE(recorder_resume(sim, folder, recorder, error));
}

flurry_status flurry_recorder_checkpoint(flurry_recorder *recorder, flurry_error *error) {
    NEEDS(recorder);
    return IN_PLAIN_LOCALE(recorder_checkpoint(recorder, error));
}

bool flurry_recorder_checkpoint_is_due(const flurry_recorder *recorder) {
    return recorder_checkpoint_is_due(recorder);
}

flurry_status flurry_recorder_follow(flurry_recorder *recorder, flurry_error *error) {
    NEEDS(recorder);
    return IN_PLAIN_LOCALE(recorder_follow(recorder, error));
}

flurry_status flurry_recorder_finish(flurry_recorder *recorder, flurry_error *error) {
    NEEDS(recorder);
    return IN_PLAIN_LOCALE(recorder_finish(recorder, error));
}

void flurry_recorder_destroy(flurry_recorder *recorder) {
    recorder_destroy(recorder);
}
