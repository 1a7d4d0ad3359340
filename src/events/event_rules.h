/* Runs a scene's `events`, its ramps and its watches on zones. */
#ifndef EVENTS_EVENT_RULES_H
#define EVENTS_EVENT_RULES_H

#include "scene/live.h"

typedef struct Ramp {
    LiveParameter parameter;
    double from;
    double to;
    double start; /* storm seconds */
    double end;
} Ramp;

typedef struct Watch {
    char *zone;
    double depth; /* m */
    bool is_deeper;
} Watch;

/* Start from {0}. */
typedef struct EventRules {
    bool *has_fired; /* each rule */
    Ramp ramps[MOST_LIVE_PARAMETERS];
    size_t ramp_count;
    Watch *watches;
    size_t watch_count;
    size_t watch_capacity;
    struct Zones *zones; /* once there is a watch */
} EventRules;

struct flurry_sim;

flurry_status event_rules_init(struct flurry_sim *sim, flurry_error *error);

/* Sets the times and watches of the rules from `first` on, and does what is due. */
flurry_status event_rules_start(struct flurry_sim *sim, size_t first, flurry_error *error);
void event_rules_free(EventRules *event_rules);

/* Emits one of the world's own events, which waits for event_rules_run. */
flurry_status event_rules_announce(struct flurry_sim *sim, const char *name, const char *subject,
                                   double value, flurry_error *error);

/* Lets the rules answer all that is due, and all that this brings on. */
flurry_status event_rules_run(struct flurry_sim *sim, flurry_error *error);

/* ramps.c: it ends any ramp that the parameter is on. `seconds` may be 0. */
flurry_status ramps_set(struct flurry_sim *sim, const char *path, double value, double seconds,
                        flurry_error *error);

/* ramps.c and watches.c: after a step. */
flurry_status ramps_advance(struct flurry_sim *sim, flurry_error *error);
flurry_status watches_look(struct flurry_sim *sim, flurry_error *error);

flurry_status watches_add(struct flurry_sim *sim, const char *zone, double depth,
                          flurry_error *error);

#endif
