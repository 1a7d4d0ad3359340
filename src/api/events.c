#include "api/needs.h"
#include "base/file.h"
#include "base/plain_locale.h"
#include "flurry/flurry.h"
#include "world/world.h"

/* Any command may set off the scene's events, and so read files and write warnings. */
static flurry_status give(World *sim, const Command *command, flurry_error *error) {
    const flurry_status status = IN_PLAIN_LOCALE(events_command(&sim->events, command, error));
    if (sim->display.level->is_view_lent) {
        sim_level(sim->sim);
    }
    return status;
}

flurry_status flurry_sim_subscribe(flurry_sim *sim, const char *pattern, flurry_listener *listener,
                                   void *context, uint64_t *id, flurry_error *error) {
    NEEDS(sim);
    if (!listener) {
        return FAIL(error, FLURRY_BAD_INPUT, "a subscription needs a listener");
    }
    const uint64_t given = bus_subscribe(&sim->events.bus, pattern, listener, context);
    if (id) {
        *id = given;
    }
    return given ? FLURRY_OK : FAIL_MEMORY(error);
}

void flurry_sim_unsubscribe(flurry_sim *sim, uint64_t id) {
    bus_unsubscribe(&sim->events.bus, id);
}

flurry_status flurry_sim_emit(flurry_sim *sim, const char *name, const char *subject, double value,
                              flurry_error *error) {
    NEEDS(sim, name);
    return flurry_sim_emit_after(sim, 0, name, subject, value, error);
}

flurry_status flurry_sim_emit_after(flurry_sim *sim, double seconds, const char *name,
                                    const char *subject, double value, flurry_error *error) {
    NEEDS(sim, name);
    return give(sim, &(Command){COMMAND_EMIT, name, subject, value, .seconds = seconds}, error);
}

bool flurry_sim_awaits(const flurry_sim *sim, const char *name, const char *subject) {
    return rules_await(&sim->scene->rules, name, subject);
}

flurry_status flurry_sim_watch_zone(flurry_sim *sim, const char *name, double depth,
                                    flurry_error *error) {
    NEEDS(sim, name);
    return give(sim, &(Command){COMMAND_WATCH, name, .value = depth}, error);
}

flurry_status flurry_sim_ramp_parameter(flurry_sim *sim, const char *path, double value,
                                        double seconds, flurry_error *error) {
    NEEDS(sim, path);
    return give(sim, &(Command){COMMAND_SET, path, .value = value, .seconds = seconds}, error);
}

flurry_status flurry_sim_spawn(flurry_sim *sim, const char *entity, flurry_error *error) {
    NEEDS(sim, entity);
    return give(sim, &(Command){COMMAND_SPAWN, .name = entity}, error);
}

flurry_status flurry_sim_remove(flurry_sim *sim, const char *name, flurry_error *error) {
    NEEDS(sim, name);
    return give(sim, &(Command){COMMAND_REMOVE, .name = name}, error);
}

flurry_status flurry_sim_record(flurry_sim *sim, flurry_error *error) {
    NEEDS(sim);
    return recording_start(&sim->events, error);
}

flurry_status flurry_sim_save_recording(flurry_sim *sim, const char *path, flurry_error *error) {
    NEEDS(sim, path);
    TRY(check_is_no_input(sim, path, error));
    Text text = {0};
    flurry_status status = IN_PLAIN_LOCALE(recording_finish(&sim->events, &text, error));
    status = status ? status : file_write(path, &text, error);
    text_free(&text);
    return status;
}

flurry_status flurry_sim_replay(flurry_sim *sim, const char *path, uint64_t *steps,
                                flurry_error *error) {
    NEEDS(sim, path, steps);
    TRY(IN_PLAIN_LOCALE(replay_load(&sim->events, path, error)));
    *steps = sim->events.replay.played.steps;
    return FLURRY_OK;
}

bool flurry_sim_replays(const flurry_sim *sim, uint64_t *steps) {
    *steps = sim->events.replay.played.json ? sim->events.replay.played.steps : *steps;
    return sim->events.replay.played.json != NULL;
}
