#include "monitors/means.h"

/* Its multiples spread over (0, 1) as evenly as any number's. */
static const double golden_ratio = 1.618033988749895;

double means_bytes(const Layout *layout, const TimeSettings *time) {
    const size_t axes = layout_has_axis(layout, AXIS_Y) ? 3 : 2;
    return time->average_from.given ? (double)(axes * layout_length(layout) * sizeof(float)) : 0;
}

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

void means_init(Means *means, const Grid *grid, const TimeSettings *time) {
    *means = (Means){.grid = grid, .from = time->average_from.value};
    if (!time->average_from.given) {
        return;
    }
    means->program = grid_program(grid, "monitors/means.cl", "");
    FOR_EACH_AXIS(axis, &grid->layout) {
        means->velocity[axis] = grid_field(grid, &grid->layout, sizeof(float));
    }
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

Buffer *const *means_velocity(const Means *means) {
    return means->seconds > 0 ? means->velocity : means->grid->velocity;
}

void means_list_state(const Means *means, FieldList *fields) {
    static const char *const names[] = {"mean_u", "mean_v", "mean_w"};
    for (int axis = 0; means->program && axis < AXIS_COUNT; axis++) {
        field_list_add(fields, (Field){names[axis], FIELD_GRID, means_velocity(means)[axis], axis});
    }
}
