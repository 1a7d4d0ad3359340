#include "events/events.h"

/* Steps that add up to a time may fall short of it by rounding. As a share of it. */
static const double punctuality = 1e-12;

static flurry_status wake_at(Events *events, size_t rule, double seconds, flurry_error *error) {
    return bus_post(&events->bus, (flurry_event){"", .storm_seconds = seconds}, rule + 1, error);
}

static double first_time(const Rule *rule) {
    return (rule->at.given ? rule->at.value : rule->every.value) + rule->delay.value;
}

flurry_status event_rules_start(Events *events, size_t first, flurry_error *error) {
    const Rules *rules = &events->scene->rules;
    for (size_t index = first; index < rules->count; index++) {
        const Rule *rule = &rules->at[index];
        if (!rule->on) {
            TRY(wake_at(events, index, first_time(rule), error));
        } else if (rule->depth > 0) {
            TRY(watches_add(events, pattern_subject(rule->on), rule->depth, error));
        }
    }
    return event_rules_run(events, error);
}

static flurry_status answer(Events *events, const flurry_event *event, flurry_error *error) {
    const Rules *rules = &events->scene->rules;
    for (size_t index = 0; index < rules->count; index++) {
        const Rule *rule = &rules->at[index];
        if (rule->on && pattern_matches(rule->on, event->name, event->subject) &&
            (rule->depth == 0 || rule->depth == event->value) &&
            !(rule->once && events->has_fired[index])) {
            events->has_fired[index] = true;
            TRY(wake_at(events, index, event->storm_seconds + rule->delay.value, error));
        }
    }
    return FLURRY_OK;
}

/* A command that the world refuses as it is by now, such as a second removal, is only warned of.
 * Repeats that fall within one step come to one. */
static flurry_status fire(Events *events, size_t index, double now, flurry_error *error) {
    const Rules *rules = &events->scene->rules;
    const Rule *rule = &rules->at[index];
    for (size_t number = 0; number < rule->command_count; number++) {
        flurry_error cause;
        const flurry_status status =
            command_obey(events, &rules->commands[rule->first_command + number], BY_SCENE, &cause);
        if (status == FLURRY_BAD_INPUT) {
            notify(sim_notifier(events->sim), FLURRY_NOTICE_WARNING, "%s: events.%zu, at %s: %s",
                   events->scene->source, index, label_seconds(now).text, cause.message);
        } else if (status) {
            return FAIL(error, status, "%s", cause.message);
        }
    }
    if (!rule->every.given || rule->once) {
        return FLURRY_OK;
    }
    const double done =
        floor((now * (1 + 2 * punctuality) - first_time(rule)) / rule->every.value) + 1;
    return wake_at(events, index, first_time(rule) + done * rule->every.value, error);
}

flurry_status event_rules_run(Events *events, flurry_error *error) {
    const double now = events->info->storm_seconds;
    for (int count = 0; bus_next_time(&events->bus) <= now * (1 + punctuality); count++) {
        QueuedEvent queued;
        TRY(bus_take(&events->bus, now, &queued, error));
        if (queued.rule && count > MOST_EVENTS_AT_ONCE) {
            return FAIL(
                error, FLURRY_BAD_INPUT,
                "%s: events.%zu: events set each other off without end; give one a delay, or once",
                events->scene->source, queued.rule - 1);
        }
        TRY(queued.rule ? fire(events, queued.rule - 1, now, error)
                        : answer(events, &queued.event, error));
    }
    return FLURRY_OK;
}
