#include "base/array.h"
#include "events/events.h"

#include <stdlib.h>

flurry_status events_init(Events *events, Sim *sim, flurry_error *error) {
    *events = (Events){sim, sim_info(sim), .scene = &sim_site(sim)->scene};
    events->has_fired = array_new(events->scene->rules.count, sizeof(bool));
    return events->has_fired ? FLURRY_OK : FAIL_MEMORY(error);
}

void events_free(Events *events) {
    for (size_t index = 0; index < events->watch_count; index++) {
        free(events->watches[index].zone);
    }
    free(events->watches);
    free(events->has_fired);
    bus_free(&events->bus);
    text_free(&events->replay.commands);
    recording_free(&events->replay.played);
    free(events->replay.path);
}

/* What the snow does under several new solids may depend on whether the grid took them all at once.
 * A recording cannot know when it was looked at, so there each command's solids are taken on their
 * own. */
flurry_status events_settle(Events *events, flurry_error *error) {
    TRY(event_rules_run(events, error));
    if (events->replay.is_recording || events->replay.path) {
        sim_level(events->sim);
    }
    return bus_deliver(&events->bus, error);
}

/* What the scene does in answer is not recorded: a replay brings it about again. */
flurry_status events_command(Events *events, const Command *command, flurry_error *error) {
    TRY(command_obey(events, command, BY_CALLER, error));
    events->replay.is_touched = true;
    if (events->replay.is_recording) {
        recording_add(&events->replay.commands, &(RecordedCommand){events->info->steps, *command});
    }
    return events_settle(events, error);
}
