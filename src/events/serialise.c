/* Events, ramps, watches and the replay in a checkpoint. */
#include "events/events.h"

static const Column queued_columns[] = {
    {COLUMN("name", QueuedEvent, event.name)},
    {COLUMN("subject", QueuedEvent, event.subject)},
    {COLUMN("value", QueuedEvent, event.value)},
    {COLUMN("storm_seconds", QueuedEvent, event.storm_seconds)},
    {COLUMN("rule", QueuedEvent, rule)},
    {0},
};

static const Column fired_columns[] = {{"has_fired", 0, sizeof(bool), VALUE_FLAG, 0, 0}, {0}};

typedef struct NamedRamp {
    const char *path;
    Ramp ramp;
} NamedRamp;

static const Column ramp_columns[] = {
    {COLUMN("path", NamedRamp, path)},    {COLUMN("from", NamedRamp, ramp.from)},
    {COLUMN("to", NamedRamp, ramp.to)},   {COLUMN("start", NamedRamp, ramp.start)},
    {COLUMN("end", NamedRamp, ramp.end)}, {0},
};

static const Column watch_columns[] = {
    {COLUMN("zone", Watch, zone)},
    {COLUMN("depth", Watch, depth)},
    {COLUMN("is_deeper", Watch, is_deeper)},
    {0},
};

/* Those that were taken but not yet told to the listeners are posted and taken again. */
static void serialise_queue(Events *events, Archive *archive, const char *table,
                            EventQueue *queue) {
    Bus *bus = &events->bus;
    size_t count = queue->end - queue->first;
    const QueuedEvent *kept =
        archive_list(archive, table, queued_columns, count ? queue->at + queue->first : NULL,
                     &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        const QueuedEvent *queued = &kept[index];
        if (queued->rule > events->scene->rules.count ||
            (queue == &bus->waiting && index > 0 &&
             queued->event.storm_seconds < queued[-1].event.storm_seconds)) {
            archive_refuse(archive, table);
            return;
        }
        flurry_error cause;
        flurry_status status = bus_post(bus, queued->event, queued->rule, &cause);
        if (!status && queue == &bus->taken) {
            status = bus_take(bus, queued->event.storm_seconds, &(QueuedEvent){0}, &cause);
        }
        archive_note(archive, status, &cause);
    }
}

static void serialise_ramps(Events *events, Archive *archive) {
    NamedRamp own[MOST_LIVE_PARAMETERS];
    size_t count = events->ramp_count;
    for (size_t index = 0; index < count; index++) {
        own[index] = (NamedRamp){events->ramps[index].parameter.path, events->ramps[index]};
    }
    NamedRamp *kept = archive_list(archive, "ramps", ramp_columns, own, &count, sizeof *own);
    for (size_t index = 0; kept != own && index < count; index++) {
        Ramp *ramp = &kept[index].ramp;
        bool is_sound =
            live_find(sim_settings(events->sim), kept[index].path, &ramp->parameter, NULL) == 0;
        for (size_t other = 0; other < events->ramp_count; other++) {
            is_sound = is_sound && events->ramps[other].parameter.row != ramp->parameter.row;
        }
        if (!is_sound) {
            archive_refuse(archive, "ramps");
            return;
        }
        events->ramps[events->ramp_count++] = *ramp;
    }
}

static void serialise_watches(Events *events, Archive *archive) {
    size_t count = events->watch_count;
    const Watch *kept =
        archive_list(archive, "watches", watch_columns, events->watches, &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        flurry_error cause;
        archive_note(archive, watches_add(events, kept[index].zone, kept[index].depth, &cause),
                     &cause);
        if (events->watch_count != index + 1) {
            archive_refuse(archive, "watches");
            return;
        }
        events->watches[index].is_deeper = kept[index].is_deeper;
    }
}

static const Column replay_columns[] = {
    {COLUMN("is_touched", Replay, is_touched)},
    {COLUMN("is_recording", Replay, is_recording)},
    {COLUMN("next", Replay, next)},
    {0},
};

/* A replay is kept whole, so that its file need not be. */
static void serialise_replay(Replay *replay, Archive *archive) {
    Text played = {0};
    Text path = {0};
    recording_append(&played, &replay->played);
    text_append(&path, "%s", replay->path ? replay->path : "");
    ARCHIVE_STRUCT(archive, "tape", replay_columns, replay);
    archive_text(archive, "tape.recorded", &replay->commands);
    archive_text(archive, "tape.path", &path);
    if (archive_text(archive, "tape.played", &played) && played.length > 0) {
        flurry_error cause;
        flurry_status status = recording_parse("replay", &played, &replay->played, &cause);
        status = status || !path.length ? status : text_take(&path, &replay->path, &cause);
        archive_note(archive, status, &cause);
    }
    text_free(&path);
    text_free(&played);
}

void events_serialise(Events *events, size_t rules, Archive *archive) {
    serialise_queue(events, archive, "events.taken", &events->bus.taken);
    serialise_queue(events, archive, "events.waiting", &events->bus.waiting);
    archive_rows(archive, "rules", fired_columns, events->has_fired, rules, sizeof(bool));
    serialise_ramps(events, archive);
    serialise_watches(events, archive);
    serialise_replay(&events->replay, archive);
}
