/* What each command does. */
#include "base/array.h"
#include "events/events.h"

#include <stdlib.h>
#include <string.h>

static flurry_status emit(Events *events, const Command *command, flurry_error *error) {
    if (strchr(command->name, ':') || !isfinite(command->value)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "an event needs a name without a colon, and a finite value");
    }
    const flurry_event event = {command->name, command->subject, command->value,
                                events->info->storm_seconds + command->seconds};
    return bus_post(&events->bus, event, 0, error);
}

flurry_status watches_add(Events *events, const char *zone, double depth, flurry_error *error) {
    for (size_t index = 0; index < events->watch_count; index++) {
        if (string_equal(events->watches[index].zone, zone) &&
            events->watches[index].depth == depth) {
            return FLURRY_OK;
        }
    }
    char *name = string_format("%s", zone);
    if (!name || !ARRAY_RESERVE(events->watches, events->watch_capacity, events->watch_count + 1)) {
        free(name);
        return FAIL_MEMORY(error);
    }
    events->watches[events->watch_count++] = (Watch){name, depth, false};
    return FLURRY_OK;
}

static flurry_status watch(Events *events, const Command *command, flurry_error *error) {
    if (!events->info->has_snow || !(command->value > 0 && isfinite(command->value))) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "a watch needs a world with snow, and a depth above 0");
    }
    TRY(entities_find(sim_entities(events->sim), command->name, &(EntityHandle){0}, error));
    return watches_add(events, command->name, command->value, error);
}

/* A respawn may change the slime's variety, which then has the same author. */
static flurry_status set(Events *events, const Command *command, Author author,
                         flurry_error *error) {
    const int64_t variety = sim_settings(events->sim)->slime.variety;
    TRY(ramps_set(events, command->name, command->value, command->seconds, error));
    author = isnan(command->value) ? BY_SCENE : author;
    sim_note_author(events->sim, command->name, author);
    if (sim_settings(events->sim)->slime.variety != variety) {
        sim_note_author(events->sim, "slime.variety", author);
    }
    return FLURRY_OK;
}

flurry_status command_obey(Events *events, const Command *command, Author author,
                           flurry_error *error) {
    const bool is_named = command->kind != COMMAND_SPLAT && command->kind != COMMAND_LIMIT;
    if (is_named && !(command->name && *command->name)) {
        return FAIL(error, FLURRY_BAD_INPUT, "this command needs a name");
    }
    if (!(command->seconds >= 0 && isfinite(command->seconds))) {
        return FAIL(error, FLURRY_BAD_INPUT, "a delay or a ramp needs a finite time, 0 or more");
    }
    switch (command->kind) {
    case COMMAND_SET:
        return set(events, command, author, error);
    case COMMAND_FEATURE:
        return sim_switch_feature(events->sim, command->name, (int)clamp(command->value, -1, 1),
                                  author, error);
    case COMMAND_SPLAT:
        return sim_splat(events->sim, &command->splat, error);
    case COMMAND_SPAWN:
        return sim_spawn(events->sim, command->name, error);
    case COMMAND_REMOVE:
        return sim_remove(events->sim, command->name, error);
    case COMMAND_EMIT:
        return emit(events, command, error);
    case COMMAND_WATCH:
        return watch(events, command, error);
    case COMMAND_LIMIT:
    case COMMAND_KINDS:
        break;
    }
    sim_limit_step(events->sim, command->value);
    return FLURRY_OK;
}
