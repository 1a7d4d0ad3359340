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

flurry_status events_settle(Events *events, flurry_error *error) {
    TRY(event_rules_run(events, error));
    return bus_deliver(&events->bus, error);
}

/* What the scene does in answer is not recorded: a replay brings it about again. The name is
 * copied, as it may belong to an entity that the command removes. */
flurry_status events_command(Events *events, const Command *command, flurry_error *error) {
    RecordedCommand own = {events->info->steps, *command};
    char *name = command->name ? string_format("%s", command->name) : NULL;
    own.command.name = name;
    const flurry_status status = name || !command->name
                                     ? command_obey(events, &own.command, BY_CALLER, error)
                                     : FAIL_MEMORY(error);
    events->replay.is_touched = events->replay.is_touched || !status;
    if (!status && events->replay.is_recording) {
        recording_add(&events->replay.commands, &own);
    }
    free(name);
    return status ? status : events_settle(events, error);
}
