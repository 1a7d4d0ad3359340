/* Events, ramps, watches, splats, the replay and the journal in a checkpoint. */
#include "checkpoint/checkpoint.h"

static const Column letter_columns[] = {
    {COLUMN("name", Letter, event.name)},   {COLUMN("subject", Letter, event.subject)},
    {COLUMN("value", Letter, event.value)}, {COLUMN("storm_seconds", Letter, event.storm_seconds)},
    {COLUMN("rule", Letter, rule)},         {0},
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

static const Column chronicle_columns[] = {{COLUMN("spacing", Chronicle, spacing)}, {0}};
static const Column journal_columns[] = {{COLUMN("unkept_warnings", Journal, unkept_warnings)},
                                         {COLUMN("departs", Journal, departs)},
                                         {0}};
static const Column text_columns[] = {{"text", 0, sizeof(char *), VALUE_TEXT, 0, 0}, {0}};

/* Those that were taken but not yet told to the listeners are posted and taken again. */
static void keep_letters(Sim *sim, Archive *archive, const char *table, Letters *letters) {
    Bus *bus = &sim->bus;
    size_t count = letters->end - letters->first;
    const Letter *kept =
        archive_list(archive, table, letter_columns, count ? letters->at + letters->first : NULL,
                     &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        const Letter *letter = &kept[index];
        if (letter->rule > sim->scene->rules.count ||
            (letters == &bus->waiting && index > 0 &&
             letter->event.storm_seconds < letter[-1].event.storm_seconds)) {
            archive_refuse(archive, table);
            return;
        }
        flurry_error cause;
        flurry_status status = bus_post(bus, letter->event, letter->rule, &cause);
        if (!status && letters == &bus->taken) {
            status = bus_take(bus, letter->event.storm_seconds, &(Letter){0}, &cause);
        }
        archive_note(archive, status, &cause);
    }
}

static void keep_ramps(Sim *sim, Archive *archive) {
    Director *director = &sim->director;
    NamedRamp own[MOST_LIVE_PARAMETERS];
    size_t count = director->ramp_count;
    for (size_t index = 0; index < count; index++) {
        own[index] = (NamedRamp){director->ramps[index].parameter.path, director->ramps[index]};
    }
    NamedRamp *kept = archive_list(archive, "ramps", ramp_columns, own, &count, sizeof *own);
    for (size_t index = 0; kept != own && index < count; index++) {
        Ramp *ramp = &kept[index].ramp;
        bool is_sound = live_find(&sim->settings, kept[index].path, &ramp->parameter, NULL) == 0;
        for (size_t other = 0; other < director->ramp_count; other++) {
            is_sound = is_sound && director->ramps[other].parameter.row != ramp->parameter.row;
        }
        if (!is_sound) {
            archive_refuse(archive, "ramps");
            return;
        }
        director->ramps[director->ramp_count++] = *ramp;
    }
}

static void keep_watches(Sim *sim, Archive *archive) {
    Director *director = &sim->director;
    size_t count = director->watch_count;
    const Watch *kept =
        archive_list(archive, "watches", watch_columns, director->watches, &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        flurry_error cause;
        archive_note(archive, watches_add(sim, kept[index].zone, kept[index].depth, &cause),
                     &cause);
        if (director->watch_count != index + 1) {
            archive_refuse(archive, "watches");
            return;
        }
        director->watches[index].is_deeper = kept[index].is_deeper;
    }
}

static void keep_splats(Sim *sim, Archive *archive) {
    size_t count = sim->splat_count;
    const flurry_splat *kept =
        archive_list(archive, "splats", splat_columns, sim->splats, &count, sizeof *kept);
    for (size_t index = 0; archive_is_reading(archive) && index < count; index++) {
        flurry_error cause;
        archive_note(archive, sim_splat(sim, &kept[index], &cause), &cause);
    }
}

static void keep_chronicle(Chronicle *chronicle, const char *table, Archive *archive) {
    chronicle->count = archive_length(archive, table, chronicle->count, MOST_ENTRIES);
    archive_rows(archive, table, entry_columns, chronicle->at, chronicle->count, sizeof(Entry));
    ARCHIVE_STRUCT(archive, table, chronicle_columns, chronicle);
}

/* The warnings that building gave are given again, if they still hold. */
static void keep_journal(Journal *journal, Archive *archive) {
    const bool is_reading = archive_is_reading(archive);
    size_t count = is_reading ? 0 : journal->warning_count - journal->first_warnings;
    char **warnings =
        archive_list(archive, "journal.warnings", text_columns,
                     (void *)(journal->warnings + journal->first_warnings), &count, sizeof(char *));
    for (size_t index = 0; is_reading && index < count; index++) {
        journal_keep_warning(journal, warnings[index]);
    }
    for (count = 0; count < ENTRY_VALUES && journal->zone_names[count];) {
        count++;
    }
    char **names = archive_list(archive, "journal.zone_names", text_columns,
                                (void *)journal->zone_names, &count, sizeof(char *));
    for (size_t index = 0; is_reading && index < count; index++) {
        journal_zone_slot(journal, names[index]);
    }
    ARCHIVE_STRUCT(archive, "journal", journal_columns, journal);
    keep_chronicle(&journal->storm, "journal.storm", archive);
    keep_chronicle(&journal->zones, "journal.zones", archive);
    keep_chronicle(&journal->zone_maxima, "journal.zone_maxima", archive);
}

static const Column tape_columns[] = {
    {COLUMN("is_touched", Tape, is_touched)},
    {COLUMN("is_recording", Tape, is_recording)},
    {COLUMN("next", Tape, next)},
    {0},
};

/* A replay is kept whole, so that its file need not be. */
static void keep_tape(Tape *tape, Archive *archive) {
    Text played = {0};
    Text path = {0};
    recording_append(&played, &tape->played);
    text_append(&path, "%s", tape->path ? tape->path : "");
    ARCHIVE_STRUCT(archive, "tape", tape_columns, tape);
    archive_text(archive, "tape.recorded", &tape->cues);
    archive_text(archive, "tape.path", &path);
    if (archive_text(archive, "tape.played", &played) && played.length > 0) {
        flurry_error cause;
        flurry_status status = recording_parse("replay", &played, &tape->played, &cause);
        status = status || !path.length ? status : text_take(&path, &tape->path, &cause);
        archive_note(archive, status, &cause);
    }
    text_free(&path);
    text_free(&played);
}

void sim_keep_story(Sim *sim, Archive *archive) {
    keep_letters(sim, archive, "events.taken", &sim->bus.taken);
    keep_letters(sim, archive, "events.waiting", &sim->bus.waiting);
    const size_t rules = sim->scene->rules.count;
    const bool is_taken_up = archive_is_reading(archive) && sim->resumption.given;
    archive_rows(archive, "rules", fired_columns, sim->director.has_fired,
                 is_taken_up ? sim->resumption.kept_rules : rules, sizeof(bool));
    keep_ramps(sim, archive);
    keep_watches(sim, archive);
    keep_splats(sim, archive);
    keep_tape(&sim->tape, archive);
    keep_journal(&sim->journal, archive);
}
