#include "results/recorder.h"

#include "base/file.h"
#include "results/histories.h"

#include <stdlib.h>

struct flurry_recorder {
    Sim *sim;
    uint64_t step; /* the last that it has seen */
    bool finished;
    Histories histories;
};

static flurry_status begin(Recorder *recorder, const char *folder, flurry_error *error) {
    TRY(folder_make(folder, error));
    return histories_begin(&recorder->histories, recorder->sim, folder, error);
}

flurry_status recorder_create(Sim *sim, const char *folder, Recorder **recorder,
                              flurry_error *error) {
    *recorder = calloc(1, sizeof **recorder);
    if (!*recorder) {
        return FAIL_MEMORY(error);
    }
    **recorder = (Recorder){.sim = sim, .step = sim->info.steps};
    const flurry_status status = begin(*recorder, folder, error);
    if (status) {
        recorder_destroy(*recorder);
        *recorder = NULL;
    }
    return status;
}

static flurry_status check_unfinished(const Recorder *recorder, flurry_error *error) {
    return recorder->finished
               ? FAIL(error, FLURRY_BAD_INPUT, "the recorder has finished; create another")
               : FLURRY_OK;
}

flurry_status recorder_follow(Recorder *recorder, flurry_error *error) {
    TRY(check_unfinished(recorder, error));
    if (recorder->step == recorder->sim->info.steps) {
        return FLURRY_OK;
    }
    recorder->step = recorder->sim->info.steps;
    return histories_follow(&recorder->histories, error);
}

flurry_status recorder_finish(Recorder *recorder, flurry_error *error) {
    TRY(check_unfinished(recorder, error));
    recorder->finished = true;
    return histories_finish(&recorder->histories, error);
}

void recorder_destroy(Recorder *recorder) {
    if (!recorder) {
        return;
    }
    histories_release(&recorder->histories);
    free(recorder);
}
