#include "events/bus.h"

#include "base/array.h"
#include "base/text.h"
#include "scene/rules.h"

#include <stdlib.h>
#include <string.h>

static void free_queued(const QueuedEvent *queued) {
    free((void *)queued->event.name);
}

static void drop_events(EventQueue *queue) {
    for (size_t index = queue->first; index < queue->end; index++) {
        free_queued(&queue->at[index]);
    }
    queue->first = queue->end = 0;
}

void bus_free(Bus *bus) {
    drop_events(&bus->waiting);
    drop_events(&bus->taken);
    for (size_t index = 0; index < bus->count; index++) {
        free(bus->subscriptions[index].pattern);
    }
    free(bus->waiting.at);
    free(bus->taken.at);
    free(bus->subscriptions);
    *bus = (Bus){0};
}

/* A delivery goes by their places, so those that have ended stay until it is over. */
static void sweep(Bus *bus) {
    size_t kept = 0;
    for (size_t index = 0; index < bus->count; index++) {
        const Subscription subscription = bus->subscriptions[index];
        if (subscription.listener) {
            bus->subscriptions[kept++] = subscription;
        } else {
            free(subscription.pattern);
        }
    }
    bus->count = kept;
}

uint64_t bus_subscribe(Bus *bus, const char *pattern, flurry_listener *listener, void *context) {
    char *copy = pattern ? string_format("%s", pattern) : NULL;
    if ((pattern && !copy) || !ARRAY_RESERVE(bus->subscriptions, bus->capacity, bus->count + 1)) {
        free(copy);
        return 0;
    }
    bus->subscriptions[bus->count++] = (Subscription){++bus->last_id, copy, listener, context};
    return bus->last_id;
}

void bus_unsubscribe(Bus *bus, uint64_t id) {
    for (size_t index = 0; index < bus->count; index++) {
        if (bus->subscriptions[index].id == id) {
            bus->subscriptions[index].listener = NULL;
        }
    }
}

static bool make_room(EventQueue *queue) {
    if (queue->first > 0 && queue->end == queue->capacity) {
        queue->end -= queue->first;
        memmove(queue->at, queue->at + queue->first, queue->end * sizeof *queue->at);
        queue->first = 0;
    }
    return ARRAY_RESERVE(queue->at, queue->capacity, queue->end + 1);
}

flurry_status bus_post(Bus *bus, flurry_event event, size_t rule, flurry_error *error) {
    EventQueue *waiting = &bus->waiting;
    const size_t length = strlen(event.name);
    char *strings = string_format("%s:%s", event.name, event.subject ? event.subject : "");
    if (!strings || !make_room(waiting)) {
        free(strings);
        return FAIL_MEMORY(error);
    }
    strings[length] = '\0';
    event.name = strings;
    event.subject = strings + length + 1;
    size_t place = waiting->end++;
    for (;
         place > waiting->first && waiting->at[place - 1].event.storm_seconds > event.storm_seconds;
         place--) {
        waiting->at[place] = waiting->at[place - 1];
    }
    waiting->at[place] = (QueuedEvent){event, rule};
    return FLURRY_OK;
}

double bus_next_time(const Bus *bus) {
    const EventQueue *waiting = &bus->waiting;
    return waiting->first < waiting->end ? waiting->at[waiting->first].event.storm_seconds
                                         : INFINITY;
}

flurry_status bus_take(Bus *bus, double now, QueuedEvent *queued, flurry_error *error) {
    if (!make_room(&bus->taken)) {
        return FAIL_MEMORY(error);
    }
    *queued = bus->waiting.at[bus->waiting.first++];
    queued->event.storm_seconds = now;
    bus->taken.at[bus->taken.end++] = *queued;
    return FLURRY_OK;
}

static void tell(const Bus *bus, const flurry_event *event) {
    for (size_t index = 0, count = bus->count; index < count; index++) {
        const Subscription subscription = bus->subscriptions[index];
        if (subscription.listener &&
            pattern_matches(subscription.pattern, event->name, event->subject)) {
            subscription.listener(subscription.context, event);
        }
    }
}

flurry_status bus_deliver(Bus *bus, flurry_error *error) {
    if (bus->is_delivering) {
        return FLURRY_OK;
    }
    EventQueue *taken = &bus->taken;
    const size_t most = taken->end - taken->first + MOST_EVENTS_AT_ONCE;
    bus->is_delivering = true;
    for (size_t told = 0; taken->first < taken->end && told < most; told++) {
        const QueuedEvent queued = taken->at[taken->first++];
        if (!queued.rule) {
            tell(bus, &queued.event);
        }
        free_queued(&queued);
    }
    bus->is_delivering = false;
    const flurry_status status =
        taken->first == taken->end
            ? FLURRY_OK
            : FAIL(error, FLURRY_BAD_INPUT,
                   "listeners set each other off without end, as with \"%s\"",
                   taken->at[taken->first].event.name);
    drop_events(taken);
    sweep(bus);
    return status;
}
