/* The one door through which a running world is changed. */
#include "sim/sim.h"

#include <string.h>

static flurry_status emit(Sim *sim, const Command *command, flurry_error *error) {
    if (strchr(command->name, ':') || !isfinite(command->value)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "an event needs a name without a colon, and a finite value");
    }
    const flurry_event event = {command->name, command->subject, command->value,
                                sim->info.storm_seconds + command->seconds};
    return bus_post(&sim->bus, event, 0, error);
}

static flurry_status watch(Sim *sim, const Command *command, flurry_error *error) {
    if (!sim->info.has_snow || !(command->value > 0 && isfinite(command->value))) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "a watch needs a world with snow, and a depth above 0");
    }
    size_t index = 0;
    TRY(roster_find(sim, command->name, &index, error));
    return watches_add(sim, command->name, command->value, error);
}

/* A respawn may change the slime's variety, which then has the same author. */
static flurry_status set(Sim *sim, const Command *command, Author author, flurry_error *error) {
    const int64_t variety = sim->settings.slime.variety;
    TRY(ramps_set(sim, command->name, command->value, command->seconds, error));
    for (size_t index = 0; index < sim->controls.count; index++) {
        flurry_parameter *parameter = &sim->controls.parameters[index];
        if (string_equal(parameter->path, command->name) ||
            (sim->settings.slime.variety != variety &&
             string_equal(parameter->path, "slime.variety"))) {
            parameter->is_callers = author == BY_CALLER && !isnan(command->value);
        }
    }
    return FLURRY_OK;
}

flurry_status sim_obey(Sim *sim, const Command *command, Author author, flurry_error *error) {
    const bool is_named = command->kind != COMMAND_SPLAT && command->kind != COMMAND_LIMIT;
    if (is_named && !(command->name && *command->name)) {
        return FAIL(error, FLURRY_BAD_INPUT, "this command needs a name");
    }
    if (!(command->seconds >= 0 && isfinite(command->seconds))) {
        return FAIL(error, FLURRY_BAD_INPUT, "a delay or a ramp needs a finite time, 0 or more");
    }
    switch (command->kind) {
    case COMMAND_SET:
        return set(sim, command, author, error);
    case COMMAND_FEATURE:
        return sim_switch_feature(sim, command->name, (int)clamp(command->value, -1, 1), author,
                                  error);
    case COMMAND_SPLAT:
        return sim_splat(sim, &command->splat, error);
    case COMMAND_SPAWN:
        return roster_spawn(sim, command->name, error);
    case COMMAND_REMOVE:
        return roster_remove(sim, command->name, error);
    case COMMAND_EMIT:
        return emit(sim, command, error);
    case COMMAND_WATCH:
        return watch(sim, command, error);
    case COMMAND_LIMIT:
    case COMMAND_KINDS:
        break;
    }
    sim->step_limit = command->value;
    return FLURRY_OK;
}

flurry_status sim_settle_events(Sim *sim, flurry_error *error) {
    TRY(event_rules_run(sim, error));
    return bus_deliver(&sim->bus, error);
}

/* What the scene does in answer is not kept: a replay brings it about again. */
flurry_status sim_command(Sim *sim, const Command *command, flurry_error *error) {
    TRY(sim_obey(sim, command, BY_CALLER, error));
    recording_note(&sim->replay, &(RecordedCommand){sim->info.steps, *command});
    return sim_settle_events(sim, error);
}

flurry_status sim_set_parameter(Sim *sim, const char *path, double value, flurry_error *error) {
    return sim_command(sim, &(Command){COMMAND_SET, path, .value = value}, error);
}

flurry_status sim_set_feature(Sim *sim, const char *name, bool on, flurry_error *error) {
    return sim_command(sim, &(Command){COMMAND_FEATURE, name, .value = on}, error);
}
