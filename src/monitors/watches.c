#include "monitors/monitors.h"

/* A look waits for the device. */
enum { STEPS_PER_LOOK = 16 };

/* Snow that has passed a depth must sink below this share of it, so that no wobble counts. */
static const double sunk_share = 0.95;

static flurry_status look_at(Events *events, Watch *watch, const Zone *zone, flurry_error *error) {
    const bool is_deeper = zone->mean_depth >= watch->depth * (watch->is_deeper ? sunk_share : 1);
    if (is_deeper == watch->is_deeper) {
        return FLURRY_OK;
    }
    watch->is_deeper = is_deeper;
    return events_announce(events, is_deeper ? EVENT_DEEPER : EVENT_SHALLOWER, watch->zone,
                           watch->depth, error);
}

flurry_status watches_look(Monitors *monitors, Events *events, flurry_error *error) {
    if (events->watch_count == 0 || events->info->steps % STEPS_PER_LOOK != 0) {
        return FLURRY_OK;
    }
    TRY(zones_measure(&monitors->watched, monitors->sim, error));
    for (Watch *watch = events->watches; watch < events->watches + events->watch_count; watch++) {
        for (size_t index = 0; index < monitors->watched.count; index++) {
            const Zone *zone = &monitors->watched.at[index];
            TRY(string_equal(zone->entity->name, watch->zone) ? look_at(events, watch, zone, error)
                                                              : FLURRY_OK);
        }
    }
    return FLURRY_OK;
}
