#include "events/events.h"
#include "sim/collective.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static flurry_status check_fresh(const Events *events, const char *what, flurry_error *error) {
    return events->info->steps == 0 && !events->replay.is_touched && !events->replay.played.json
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%s must start before the world is stepped or changed", what);
}

flurry_status recording_start(Events *events, flurry_error *error) {
    TRY(check_fresh(events, "a recording", error));
    events->replay.is_recording = true;
    return FLURRY_OK;
}

static flurry_status find_hash(Events *events, Label *hash, flurry_error *error) {
    Outcome outcome;
    TRY(sim_measure(events->sim, &outcome, error));
    snprintf(hash->text, sizeof hash->text, "%016" PRIx64, outcome.hash);
    return FLURRY_OK;
}

/* A world that has blown up has no hash, but how it came to that is worth keeping. */
flurry_status recording_finish(Events *events, Text *file, flurry_error *error) {
    if (!events->replay.is_recording) {
        return FAIL(error, FLURRY_BAD_INPUT, "this world is not being recorded");
    }
    Label hash;
    const bool has_hash = find_hash(events, &hash, NULL) == FLURRY_OK;
    recording_write(file, &events->replay.commands,
                    &(Recording){.steps = events->info->steps,
                                 .scene = sim_settings(events->sim)->name,
                                 .state_hash = has_hash ? hash.text : NULL});
    return FLURRY_OK;
}

static flurry_status load(Events *events, const char *path, flurry_error *error) {
    Replay *replay = &events->replay;
    TRY(check_fresh(events, "a replay", error));
    flurry_status status = recording_read(path, &replay->played, error);
    replay->path = status ? NULL : string_format("%s", path);
    if (!replay->path) {
        recording_free(&replay->played);
        return status ? status : FAIL_MEMORY(error);
    }
    return replay_advance(events, error);
}

flurry_status replay_load(Events *events, const char *path, flurry_error *error) {
    return ON_ALL_RANKS(COLLECTIVE_REPLAY, path, strlen(path) + 1, load(events, path, error),
                        error);
}

static flurry_status compare_states(Events *events, flurry_error *error) {
    const Recording *played = &events->replay.played;
    Label hash;
    TRY(find_hash(events, &hash, error));
    if (played->state_hash && !string_equal(hash.text, played->state_hash)) {
        notify(
            sim_notifier(events->sim), FLURRY_NOTICE_WARNING,
            "%s: the replay did not end in the state that was recorded. That takes the same scene "
            "(\"%s\"), overrides, device and version of Flurry",
            events->replay.path, played->scene);
    }
    return FLURRY_OK;
}

flurry_status replay_advance(Events *events, flurry_error *error) {
    Replay *replay = &events->replay;
    const Recording *played = &replay->played;
    while (replay->path && replay->next < played->count &&
           played->commands[replay->next].step == events->info->steps) {
        const flurry_status status =
            events_command(events, &played->commands[replay->next++].command, error);
        if (status) {
            error_prefix(error, "%s: commands.%zu", replay->path, replay->next - 1);
            return status;
        }
    }
    if (replay->path && events->info->steps == played->steps) {
        TRY(compare_states(events, error));
        free(replay->path);
        replay->path = NULL;
    }
    return FLURRY_OK;
}
