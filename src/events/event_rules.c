#include "base/array.h"
#include "monitors/zones.h"

#include <stdlib.h>

/* Steps that add up to a time may fall short of it by rounding. As a share of it. */
static const double punctuality = 1e-12;

static flurry_status wake_at(Sim *sim, size_t rule, double seconds, flurry_error *error) {
    return bus_post(&sim->bus, (flurry_event){"", .storm_seconds = seconds}, rule + 1, error);
}

static double first_time(const Rule *rule) {
    return (rule->at.given ? rule->at.value : rule->every.value) + rule->delay.value;
}

flurry_status event_rules_init(Sim *sim, flurry_error *error) {
    sim->event_rules.has_fired = array_new(sim->scene->rules.count, sizeof(bool));
    return sim->event_rules.has_fired ? FLURRY_OK : FAIL_MEMORY(error);
}

flurry_status event_rules_start(Sim *sim, size_t first, flurry_error *error) {
    const Rules *rules = &sim->scene->rules;
    for (size_t index = first; index < rules->count; index++) {
        const Rule *rule = &rules->at[index];
        if (!rule->on) {
            TRY(wake_at(sim, index, first_time(rule), error));
        } else if (rule->depth > 0) {
            TRY(watches_add(sim, pattern_subject(rule->on), rule->depth, error));
        }
    }
    return event_rules_run(sim, error);
}

void event_rules_free(EventRules *event_rules) {
    for (size_t index = 0; index < event_rules->watch_count; index++) {
        free(event_rules->watches[index].zone);
    }
    if (event_rules->zones) {
        zones_free(event_rules->zones);
    }
    free(event_rules->zones);
    free(event_rules->watches);
    free(event_rules->has_fired);
}

flurry_status event_rules_announce(Sim *sim, const char *name, const char *subject, double value,
                                   flurry_error *error) {
    return bus_post(&sim->bus, (flurry_event){name, subject, value, sim->info.storm_seconds}, 0,
                    error);
}

static flurry_status answer(Sim *sim, const flurry_event *event, flurry_error *error) {
    const Rules *rules = &sim->scene->rules;
    for (size_t index = 0; index < rules->count; index++) {
        const Rule *rule = &rules->at[index];
        if (rule->on && pattern_matches(rule->on, event->name, event->subject) &&
            (rule->depth == 0 || rule->depth == event->value) &&
            !(rule->once && sim->event_rules.has_fired[index])) {
            sim->event_rules.has_fired[index] = true;
            TRY(wake_at(sim, index, event->storm_seconds + rule->delay.value, error));
        }
    }
    return FLURRY_OK;
}

/* A command that the world refuses as it is by now, such as a second removal, is only warned of.
 * Repeats that fall within one step come to one. */
static flurry_status fire(Sim *sim, size_t index, double now, flurry_error *error) {
    const Rules *rules = &sim->scene->rules;
    const Rule *rule = &rules->at[index];
    for (size_t number = 0; number < rule->command_count; number++) {
        flurry_error cause;
        const flurry_status status =
            sim_obey(sim, &rules->commands[rule->first_command + number], BY_SCENE, &cause);
        if (status == FLURRY_BAD_INPUT) {
            notify(&sim->notifier, FLURRY_NOTICE_WARNING, "%s: events.%zu, at %s: %s",
                   sim->scene->source, index, label_seconds(now).text, cause.message);
        } else if (status) {
            return FAIL(error, status, "%s", cause.message);
        }
    }
    if (!rule->every.given || rule->once) {
        return FLURRY_OK;
    }
    const double done =
        floor((now * (1 + 2 * punctuality) - first_time(rule)) / rule->every.value) + 1;
    return wake_at(sim, index, first_time(rule) + done * rule->every.value, error);
}

flurry_status event_rules_run(Sim *sim, flurry_error *error) {
    const double now = sim->info.storm_seconds;
    for (int count = 0; bus_next_time(&sim->bus) <= now * (1 + punctuality); count++) {
        QueuedEvent queued;
        TRY(bus_take(&sim->bus, now, &queued, error));
        if (queued.rule && count > MOST_EVENTS_AT_ONCE) {
            return FAIL(
                error, FLURRY_BAD_INPUT,
                "%s: events.%zu: events set each other off without end; give one a delay, or once",
                sim->scene->source, queued.rule - 1);
        }
        TRY(queued.rule ? fire(sim, queued.rule - 1, now, error)
                        : answer(sim, &queued.event, error));
    }
    return FLURRY_OK;
}
