/* Events, ramps, watches, splats, the replay and the run log in a checkpoint. */
#include "checkpoint/checkpoint.h"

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

static const Column splat_columns[] = {
    {COLUMN("position", flurry_splat, position)},
    {COLUMN("radius", flurry_splat, radius)},
    {COLUMN("push", flurry_splat, push)},
    {COLUMN("snow", flurry_splat, snow)},
    {COLUMN("dye", flurry_splat, dye)},
    {COLUMN("heat", flurry_splat, heat)},
    {COLUMN("wall", flurry_splat, wall)},
    {COLUMN("food", flurry_splat, food)},
    {COLUMN("gaps", flurry_splat, gaps)},
    {COLUMN("material", flurry_splat, material)},
    {0},
};

static const Column entry_columns[] = {
    {COLUMN("seconds", Entry, seconds)},
    {COLUMN("values", Entry, values), WITHIN(-INFINITY, INFINITY)},
    {0},
};

static const Column time_series_columns[] = {{COLUMN("spacing", TimeSeries, spacing)}, {0}};
static const Column run_log_columns[] = {{COLUMN("unkept_warnings", RunLog, unkept_warnings)},
                                         {COLUMN("departs", RunLog, departs)},
                                         {0}};
static const Column text_columns[] = {{"text", 0, sizeof(char *), VALUE_TEXT, 0, 0}, {0}};

/* Those that were taken but not yet told to the listeners are posted and taken again. */
static void serialise_queue(Sim *sim, Archive *archive, const char *table, EventQueue *queue) {
    Bus *bus = &sim->bus;
    size_t count = queue->end - queue->first;
    const QueuedEvent *kept =
        archive_list(archive, table, queued_columns, count ? queue->at + queue->first : NULL,
                     &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        const QueuedEvent *queued = &kept[index];
        if (queued->rule > sim->scene->rules.count ||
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

static void serialise_ramps(Sim *sim, Archive *archive) {
    EventRules *event_rules = &sim->event_rules;
    NamedRamp own[MOST_LIVE_PARAMETERS];
    size_t count = event_rules->ramp_count;
    for (size_t index = 0; index < count; index++) {
        own[index] =
            (NamedRamp){event_rules->ramps[index].parameter.path, event_rules->ramps[index]};
    }
    NamedRamp *kept = archive_list(archive, "ramps", ramp_columns, own, &count, sizeof *own);
    for (size_t index = 0; kept != own && index < count; index++) {
        Ramp *ramp = &kept[index].ramp;
        bool is_sound = live_find(&sim->settings, kept[index].path, &ramp->parameter, NULL) == 0;
        for (size_t other = 0; other < event_rules->ramp_count; other++) {
            is_sound = is_sound && event_rules->ramps[other].parameter.row != ramp->parameter.row;
        }
        if (!is_sound) {
            archive_refuse(archive, "ramps");
            return;
        }
        event_rules->ramps[event_rules->ramp_count++] = *ramp;
    }
}

static void serialise_watches(Sim *sim, Archive *archive) {
    EventRules *event_rules = &sim->event_rules;
    size_t count = event_rules->watch_count;
    const Watch *kept =
        archive_list(archive, "watches", watch_columns, event_rules->watches, &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        flurry_error cause;
        archive_note(archive, watches_add(sim, kept[index].zone, kept[index].depth, &cause),
                     &cause);
        if (event_rules->watch_count != index + 1) {
            archive_refuse(archive, "watches");
            return;
        }
        event_rules->watches[index].is_deeper = kept[index].is_deeper;
    }
}

static void serialise_splats(Sim *sim, Archive *archive) {
    size_t count = sim->splat_count;
    const flurry_splat *kept =
        archive_list(archive, "splats", splat_columns, sim->splats, &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        flurry_error cause;
        archive_note(archive, sim_splat(sim, &kept[index], &cause), &cause);
    }
}

static void serialise_time_series(TimeSeries *time_series, const char *table, Archive *archive) {
    time_series->count = archive_length(archive, table, time_series->count, MOST_ENTRIES);
    archive_rows(archive, table, entry_columns, time_series->at, time_series->count, sizeof(Entry));
    ARCHIVE_STRUCT(archive, table, time_series_columns, time_series);
}

/* The warnings that building gave are given again, if they still hold. */
static void serialise_run_log(RunLog *run_log, Archive *archive) {
    const bool is_reading = archive_is_reading(archive);
    size_t count = is_reading ? 0 : run_log->warning_count - run_log->first_warnings;
    char **warnings =
        archive_list(archive, "journal.warnings", text_columns,
                     (void *)(run_log->warnings + run_log->first_warnings), &count, sizeof(char *));
    for (size_t index = 0; is_reading && index < count; index++) {
        run_log_keep_warning(run_log, warnings[index]);
    }
    for (count = 0; count < ENTRY_VALUES && run_log->zone_names[count];) {
        count++;
    }
    char **names = archive_list(archive, "journal.zone_names", text_columns,
                                (void *)run_log->zone_names, &count, sizeof(char *));
    for (size_t index = 0; is_reading && index < count; index++) {
        run_log_zone_slot(run_log, names[index]);
    }
    ARCHIVE_STRUCT(archive, "journal", run_log_columns, run_log);
    serialise_time_series(&run_log->storm, "journal.storm", archive);
    serialise_time_series(&run_log->zones, "journal.zones", archive);
    serialise_time_series(&run_log->zone_maxima, "journal.zone_maxima", archive);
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

void sim_serialise_story(Sim *sim, Archive *archive) {
    serialise_queue(sim, archive, "events.taken", &sim->bus.taken);
    serialise_queue(sim, archive, "events.waiting", &sim->bus.waiting);
    const size_t rules = sim->scene->rules.count;
    const bool is_taken_up = archive_is_reading(archive) && sim->resumption.given;
    archive_rows(archive, "rules", fired_columns, sim->event_rules.has_fired,
                 is_taken_up ? sim->resumption.kept_rules : rules, sizeof(bool));
    serialise_ramps(sim, archive);
    serialise_watches(sim, archive);
    serialise_splats(sim, archive);
    serialise_replay(&sim->replay, archive);
    serialise_run_log(&sim->run_log, archive);
}
