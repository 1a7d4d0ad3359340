#include "sim/sim.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void replay_free(Replay *replay) {
    text_free(&replay->commands);
    recording_free(&replay->played);
    free(replay->path);
}

static flurry_status check_fresh(const Sim *sim, const char *what, flurry_error *error) {
    return sim->info.steps == 0 && !sim->replay.is_touched && !sim->replay.played.json
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%s must start before the world is stepped or changed", what);
}

flurry_status recording_start(Sim *sim, flurry_error *error) {
    TRY(check_fresh(sim, "a recording", error));
    sim->replay.is_recording = true;
    return FLURRY_OK;
}

void recording_note(Replay *replay, const RecordedCommand *entry) {
    replay->is_touched = true;
    if (replay->is_recording) {
        recording_add(&replay->commands, entry);
    }
}

static flurry_status find_hash(Sim *sim, Label *hash, flurry_error *error) {
    Outcome outcome;
    TRY(sim_measure(sim, &outcome, error));
    snprintf(hash->text, sizeof hash->text, "%016" PRIx64, outcome.hash);
    return FLURRY_OK;
}

/* A world that has blown up has no hash, but how it came to that is worth keeping. */
flurry_status recording_finish(Sim *sim, Text *file, flurry_error *error) {
    if (!sim->replay.is_recording) {
        return FAIL(error, FLURRY_BAD_INPUT, "this world is not being recorded");
    }
    Label hash;
    const bool has_hash = find_hash(sim, &hash, NULL) == FLURRY_OK;
    recording_write(file, &sim->replay.commands,
                    &(Recording){.steps = sim->info.steps,
                                 .scene = sim->settings.name,
                                 .state_hash = has_hash ? hash.text : NULL});
    return FLURRY_OK;
}

static flurry_status load(Sim *sim, const char *path, flurry_error *error) {
    Replay *replay = &sim->replay;
    TRY(check_fresh(sim, "a replay", error));
    flurry_status status = recording_read(path, &replay->played, error);
    replay->path = status ? NULL : string_format("%s", path);
    if (!replay->path) {
        recording_free(&replay->played);
        return status ? status : FAIL_MEMORY(error);
    }
    return replay_advance(sim, error);
}

flurry_status replay_load(Sim *sim, const char *path, flurry_error *error) {
    return ON_ALL_RANKS(COLLECTIVE_REPLAY, path, strlen(path) + 1, load(sim, path, error), error);
}

static flurry_status compare_states(Sim *sim, flurry_error *error) {
    const Recording *played = &sim->replay.played;
    Label hash;
    TRY(find_hash(sim, &hash, error));
    if (played->state_hash && !string_equal(hash.text, played->state_hash)) {
        notify(
            &sim->notifier, FLURRY_NOTICE_WARNING,
            "%s: the replay did not end in the state that was recorded. That takes the same scene "
            "(\"%s\"), overrides, device and version of Flurry",
            sim->replay.path, played->scene);
    }
    return FLURRY_OK;
}

flurry_status replay_advance(Sim *sim, flurry_error *error) {
    Replay *replay = &sim->replay;
    const Recording *played = &replay->played;
    while (replay->path && replay->next < played->count &&
           played->commands[replay->next].step == sim->info.steps) {
        const flurry_status status =
            sim_command(sim, &played->commands[replay->next++].command, error);
        if (status) {
            error_prefix(error, "%s: commands.%zu", replay->path, replay->next - 1);
            return status;
        }
    }
    if (replay->path && sim->info.steps == played->steps) {
        TRY(compare_states(sim, error));
        free(replay->path);
        replay->path = NULL;
    }
    return FLURRY_OK;
}
