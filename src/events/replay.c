#include "sim/sim.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void tape_free(Tape *tape) {
    text_free(&tape->cues);
    recording_free(&tape->played);
    free(tape->path);
}

static flurry_status check_fresh(const Sim *sim, const char *what, flurry_error *error) {
    return sim->info.steps == 0 && !sim->tape.is_touched && !sim->tape.played.json
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%s must start before the world is stepped or changed", what);
}

flurry_status tape_record(Sim *sim, flurry_error *error) {
    TRY(check_fresh(sim, "a recording", error));
    sim->tape.is_recording = true;
    return FLURRY_OK;
}

void tape_note(Tape *tape, const Cue *cue) {
    tape->is_touched = true;
    if (tape->is_recording) {
        recording_add(&tape->cues, cue);
    }
}

static flurry_status find_hash(Sim *sim, Label *hash, flurry_error *error) {
    Outcome outcome;
    TRY(sim_measure(sim, &outcome, error));
    snprintf(hash->text, sizeof hash->text, "%016" PRIx64, outcome.hash);
    return FLURRY_OK;
}

/* A world that has blown up has no hash, but how it came to that is worth keeping. */
flurry_status tape_write(Sim *sim, Text *file, flurry_error *error) {
    if (!sim->tape.is_recording) {
        return FAIL(error, FLURRY_BAD_INPUT, "this world is not being recorded");
    }
    Label hash;
    const bool has_hash = find_hash(sim, &hash, NULL) == FLURRY_OK;
    recording_write(file, &sim->tape.cues,
                    &(Recording){.steps = sim->info.steps,
                                 .scene = sim->settings.name,
                                 .state_hash = has_hash ? hash.text : NULL});
    return FLURRY_OK;
}

static flurry_status load(Sim *sim, const char *path, flurry_error *error) {
    Tape *tape = &sim->tape;
    TRY(check_fresh(sim, "a replay", error));
    flurry_status status = recording_read(path, &tape->played, error);
    tape->path = status ? NULL : string_format("%s", path);
    if (!tape->path) {
        recording_free(&tape->played);
        return status ? status : FAIL_MEMORY(error);
    }
    return tape_play(sim, error);
}

flurry_status tape_load(Sim *sim, const char *path, flurry_error *error) {
    return WITH_CREW(DUTY_REPLAY, path, strlen(path) + 1, load(sim, path, error), error);
}

static flurry_status compare_states(Sim *sim, flurry_error *error) {
    const Recording *played = &sim->tape.played;
    Label hash;
    TRY(find_hash(sim, &hash, error));
    if (played->state_hash && !string_equal(hash.text, played->state_hash)) {
        notify(
            &sim->notifier, FLURRY_NOTICE_WARNING,
            "%s: the replay did not end in the state that was recorded. That takes the same scene "
            "(\"%s\"), overrides, device and version of Flurry",
            sim->tape.path, played->scene);
    }
    return FLURRY_OK;
}

flurry_status tape_play(Sim *sim, flurry_error *error) {
    Tape *tape = &sim->tape;
    const Recording *played = &tape->played;
    while (tape->path && tape->next < played->count &&
           played->cues[tape->next].step == sim->info.steps) {
        const flurry_status status = sim_command(sim, &played->cues[tape->next++].command, error);
        if (status) {
            error_prefix(error, "%s: commands.%zu", tape->path, tape->next - 1);
            return status;
        }
    }
    if (tape->path && sim->info.steps == played->steps) {
        TRY(compare_states(sim, error));
        free(tape->path);
        tape->path = NULL;
    }
    return FLURRY_OK;
}
