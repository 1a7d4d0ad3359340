/* The event bus: events that wait for their time, and those who listen. It knows nothing of a
 * world.
 *
 * An event that is due goes first to the scene's rules, by bus_take, and then to the listeners. So
 * what a listener does comes after all that the scene does, as it will in a replay. */
#ifndef EVENTS_BUS_H
#define EVENTS_BUS_H

#include "base/error.h"
#include "flurry/events.h"

/* More than this at one moment can only be events that set each other off. */
enum { MOST_EVENTS_AT_ONCE = 100000 };

typedef struct QueuedEvent {
    flurry_event event; /* its name and subject are one block, which it owns */
    size_t rule;        /* if not 0, it is no event, but wakes that rule, counted from 1 */
} QueuedEvent;

typedef struct EventQueue {
    QueuedEvent *at;
    size_t first;
    size_t end;
    size_t capacity;
} EventQueue;

typedef struct Subscription {
    uint64_t id;
    char *pattern;
    flurry_listener *listener; /* NULL once it has ended */
    void *context;
} Subscription;

/* Start from {0}. */
typedef struct Bus {
    EventQueue waiting; /* by time, and then as they came */
    EventQueue taken;   /* and yet to be delivered */
    Subscription *subscriptions;
    size_t count;
    size_t capacity;
    uint64_t last_id;
    bool is_delivering;
} Bus;

void bus_free(Bus *bus);

/* Returns its id, or 0 without memory. */
uint64_t bus_subscribe(Bus *bus, const char *pattern, flurry_listener *listener, void *context);
void bus_unsubscribe(Bus *bus, uint64_t id);

/* For the event's storm_seconds. The strings are copied. */
flurry_status bus_post(Bus *bus, flurry_event event, size_t rule, flurry_error *error);

/* The time of the next letter; infinite if there is none. */
double bus_next_time(const Bus *bus);

/* Takes the next letter, as of now. It is valid until bus_deliver. */
flurry_status bus_take(Bus *bus, double now, QueuedEvent *queued, flurry_error *error);

/* Tells the listeners of the events taken. From inside a listener it leaves them to the outer call.
 */
flurry_status bus_deliver(Bus *bus, flurry_error *error);

#endif
