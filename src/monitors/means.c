#include "monitors/means.h"

/* Its multiples spread over (0, 1) as evenly as any number's. */
static const double golden_ratio = 1.618033988749895;

static bool is_asked_for(const Settings *settings) {
    return settings->time.average_from.given;
}

Buffer *const *means_velocity(const Means *means) {
    return means->seconds > 0 ? means->velocity : means->grid->velocity;
}

static Buffer *const *view_velocity(const void *means) {
    return means_velocity(means);
}

// clang-format off
static const FieldSpec rows[] = {
    {"mean_velocity", "m/s", AT_FACES, FIELD_STATE, FIELD_MEMBER(Means, velocity),
     .exists = is_asked_for, .view = view_velocity, .records = {"means.u", "means.v", "means.w"}},
    {0},
};
// clang-format on

const FieldTable mean_fields = {"means", rows};

void means_check(const TimeSettings *time, const Notifier *notifier) {
    if (time->average_from.given && time->duration.given &&
        time->average_from.value >= time->duration.value) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "time.average_from (%s) is not before time.duration (%s), so the wind reported is "
               "the last, not a mean",
               label_seconds(time->average_from.value).text,
               label_seconds(time->duration.value).text);
    }
}

void means_init(Means *means, const Grid *grid, const Settings *settings) {
    *means = (Means){.grid = grid,
                     .from = settings->time.average_from.value,
                     .fields = {&mean_fields, means, grid, .settings = settings}};
    fields_allocate(&means->fields);
    means->program = is_asked_for(settings) ? grid_program(grid, "monitors/means.cl", "") : NULL;
}

void means_add(Means *means, double seconds, double storm_seconds) {
    const double start = means->storm_seconds;
    means->storm_seconds = storm_seconds;
    if (!means->program || storm_seconds <= means->from) {
        return;
    }
    const double counted = start < means->from
                               ? seconds * (storm_seconds - means->from) / (storm_seconds - start)
                               : seconds;
    means->seconds += counted;
    const double dither = fmod((double)++means->steps * golden_ratio, 1) - 0.5;
    const Grid *grid = means->grid;
    FOR_EACH_AXIS(axis, &grid->layout) {
        LAUNCH(means->program, "add_to_mean", range_cells(&grid->layout), LAYOUT(&grid->layout),
               means->velocity[axis], grid->velocity[axis], counted / means->seconds, dither);
    }
}

static const Column means_columns[] = {
    {COLUMN("storm_seconds", Means, storm_seconds)},
    {COLUMN("seconds", Means, seconds)},
    {COLUMN("steps", Means, steps)},
    {0},
};

void means_serialise(Means *means, Archive *archive) {
    ARCHIVE_STRUCT(archive, "means", means_columns, means);
    if (means->seconds > 0 && !means->program) {
        archive_refuse(archive, "means.seconds");
    }
    fields_serialise(&means->fields, archive);
}
