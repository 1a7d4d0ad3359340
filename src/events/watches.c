#include "base/array.h"
#include "monitors/zones.h"

#include <stdlib.h>

/* A look waits for the device. */
enum { STEPS_PER_LOOK = 16 };

/* Snow that has passed a depth must sink below this share of it, so that no wobble counts. */
static const double sunk_share = 0.95;

flurry_status watches_add(Sim *sim, const char *zone, double depth, flurry_error *error) {
    EventRules *event_rules = &sim->event_rules;
    for (size_t index = 0; index < event_rules->watch_count; index++) {
        if (string_equal(event_rules->watches[index].zone, zone) &&
            event_rules->watches[index].depth == depth) {
            return FLURRY_OK;
        }
    }
    event_rules->zones = event_rules->zones ? event_rules->zones : calloc(1, sizeof(Zones));
    char *name = string_format("%s", zone);
    if (!name || !event_rules->zones ||
        !ARRAY_RESERVE(event_rules->watches, event_rules->watch_capacity,
                       event_rules->watch_count + 1)) {
        free(name);
        return FAIL_MEMORY(error);
    }
    event_rules->watches[event_rules->watch_count++] = (Watch){name, depth, false};
    return FLURRY_OK;
}

static flurry_status look_at(Sim *sim, Watch *watch, const Zone *zone, flurry_error *error) {
    const bool is_deeper = zone->mean_depth >= watch->depth * (watch->is_deeper ? sunk_share : 1);
    if (is_deeper == watch->is_deeper) {
        return FLURRY_OK;
    }
    watch->is_deeper = is_deeper;
    return event_rules_announce(sim, is_deeper ? EVENT_DEEPER : EVENT_SHALLOWER, watch->zone,
                                watch->depth, error);
}

flurry_status watches_look(Sim *sim, flurry_error *error) {
    const EventRules *event_rules = &sim->event_rules;
    if (event_rules->watch_count == 0 || sim->info.steps % STEPS_PER_LOOK != 0) {
        return FLURRY_OK;
    }
    TRY(zones_measure(event_rules->zones, sim, error));
    for (Watch *watch = event_rules->watches;
         watch < event_rules->watches + event_rules->watch_count; watch++) {
        for (size_t index = 0; index < event_rules->zones->count; index++) {
            const Zone *zone = &event_rules->zones->at[index];
            TRY(string_equal(zone->entity->name, watch->zone) ? look_at(sim, watch, zone, error)
                                                              : FLURRY_OK);
        }
    }
    return FLURRY_OK;
}
