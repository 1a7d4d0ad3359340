/* What happens between steps: commands, a scene's rules, ramps, watches, and the recording.
 *
 * The mouse, keys, the panel, a scene's rules, a replay and the library's callers all change a
 * running world by a Command. Whatever steers the physics from outside must be one, or a replay
 * would miss it. */
#ifndef EVENTS_EVENTS_H
#define EVENTS_EVENTS_H

#include "events/bus.h"
#include "scene/recording.h"
#include "sim/sim.h"

typedef struct Ramp {
    LiveParameter parameter;
    double from;
    double to;
    double start; /* storm seconds */
    double end;
} Ramp;

/* For a zone's mean depth to pass a value. The monitors look at it. */
typedef struct Watch {
    char *zone;
    double depth; /* m */
    bool is_deeper;
} Watch;

/* A recording, as it is made or played. */
typedef struct Replay {
    bool is_touched; /* a caller has changed the world */
    bool is_recording;
    Text commands;
    char *path; /* of what is being played; NULL when that is over */
    Recording played;
    size_t next;
} Replay;

/* Start from {0}. */
typedef struct Events {
    Sim *sim;
    const flurry_sim_info *info;
    const Scene *scene;
    Bus bus;
    bool *has_fired; /* each rule */
    Ramp ramps[MOST_LIVE_PARAMETERS];
    size_t ramp_count;
    Watch *watches;
    size_t watch_count, watch_capacity;
    Replay replay;
} Events;

/* Emits one of the world's own events, which waits for event_rules_run. */
static inline flurry_status events_announce(Events *events, const char *name, const char *subject,
                                            double value, flurry_error *error) {
    return bus_post(&events->bus, (flurry_event){name, subject, value, events->info->storm_seconds},
                    0, error);
}

/* dispatch.c. No event is set, or has happened, until event_rules_start. */
flurry_status events_init(Events *events, Sim *sim, flurry_error *error);
void events_free(Events *events);

/* dispatch.c: a caller's command is obeyed and recorded, and its events are settled. */
flurry_status events_command(Events *events, const Command *command, flurry_error *error);

/* dispatch.c: the rules answer all that is due, and then the listeners hear of it. */
flurry_status events_settle(Events *events, flurry_error *error);

/* commands.c */
flurry_status command_obey(Events *events, const Command *command, Author author,
                           flurry_error *error);
flurry_status watches_add(Events *events, const char *zone, double depth, flurry_error *error);

/* event_rules.c: sets the times and watches of the rules from `first` on, and does what is due. */
flurry_status event_rules_start(Events *events, size_t first, flurry_error *error);

/* event_rules.c: lets the rules answer all that is due, and all that this brings on. */
flurry_status event_rules_run(Events *events, flurry_error *error);

/* ramps.c: the first ends any ramp that the parameter is on, and `seconds` may be 0. The second
 * follows a step. */
flurry_status ramps_set(Events *events, const char *path, double value, double seconds,
                        flurry_error *error);
flurry_status ramps_advance(Events *events, flurry_error *error);

/* replay.c. Each of the last two gives the commands that are due after the steps so far. */
flurry_status recording_start(Events *events, flurry_error *error);
flurry_status recording_finish(Events *events, Text *file, flurry_error *error);
flurry_status replay_load(Events *events, const char *path, flurry_error *error);
flurry_status replay_advance(Events *events, flurry_error *error);

/* serialise.c: what has happened, and what is yet to. The archive knows the first `rules` rules. */
void events_serialise(Events *events, size_t rules, Archive *archive);

#endif
