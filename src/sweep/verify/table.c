/* The ranges, for a terminal. */
#include "scene/json/json_members.h"
#include "sweep/verify/verification.h"

/* More would bury the rest of the printed result. */
enum { MOST_PRINTED = 12 };

static void append_runs(Text *report, const json_t *result) {
    const json_t *rows = json_object_get(result, "runs");
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *row = json_array_get(rows, index);
        text_append(report, "%-9s %s: ", json_text_at(row, "name"), json_text_at(row, "label"));
        verification_describe_run(report, row);
        text_append(report, "\n");
    }
    const char *name;
    json_t *absent;
    json_object_foreach(json_object_get(result, "left_out"), name, absent) {
        text_append(report, "%-9s left out: %s\n", name, json_text_at(absent, "reason"));
    }
}

static void append_figure(Text *report, const RangedFigure *figure, const json_t *range) {
    const json_t *values = json_object_get(range, "values");
    const int decimals = figure->decimals;
    text_append(report, "  %-21s", label_format("%s (%s)", figure->title, figure->unit).text);
    for (size_t index = 0; index < json_array_size(values); index++) {
        const json_t *value = json_array_get(values, index);
        text_append(report, " %9s",
                    json_is_null(value)
                        ? "-"
                        : label_format("%.*f", decimals, json_number_value(value)).text);
    }
    text_append(report, " %18s %9s\n",
                label_format("%.*f to %.*f", decimals, json_number_at(range, "least"), decimals,
                             json_number_at(range, "greatest"))
                    .text,
                range_departure_label(range).text);
}

static void append_entity(Text *report, const char *name, const json_t *entity) {
    text_append(report, "%s %s%s\n", json_text_at(entity, "kind"), name,
                json_object_size(entity) > 1 ? "" : ": not resolved");
    const RangedFigure *figure;
    for (size_t index = 0; (figure = ranged_figure_at(index)); index++) {
        if (json_object_get(entity, figure->name)) {
            append_figure(report, figure, json_object_get(entity, figure->name));
        }
    }
}

static void append_ranges(Text *report, const Verification *verification) {
    const Sweep *sweep = verification->sweep;
    size_t count = 0;
    for (size_t group = 0; ranges_group_at(group); group++) {
        const char *name;
        json_t *entity;
        json_object_foreach(json_object_get(verification->result, ranges_group_at(group)), name,
                            entity) {
            if (count == 0) {
                text_append(report, "\n%23s", "");
                for (size_t index = 0; index < sweep->count; index++) {
                    text_append(report, " %9s", sweep->cases[index].name);
                }
                text_append(report, " %18s %9s\n", "range", "departure");
            }
            if (++count <= MOST_PRINTED) {
                append_entity(report, name, entity);
            }
        }
    }
    if (count > MOST_PRINTED) {
        text_append(report, "and %zu more, in verify.json\n", count - MOST_PRINTED);
    }
    text_append(report, "\n");
}

void verification_append_text(Text *report, const Verification *verification) {
    const json_t *result = verification->result;
    const json_t *fall = json_object_get(result, "fall");
    text_append(report, "%s\n", verification->sweep->name);
    append_runs(report, result);
    append_ranges(report, verification);
    if (fall) {
        text_append(report,
                    "fall      %.3g kPa, %.3g m; a departure is a share of this, or of the runs' "
                    "mean if greater\n",
                    json_number_at(fall, "load_kpa"), json_number_at(fall, "depth"));
    }
    const char *name;
    json_t *largest;
    json_object_foreach(json_object_get(result, "largest"), name, largest) {
        if (ranged_figure_named(name)->is_headline) {
            text_append(report, "largest   departure of a %s: %s, at %s\n",
                        ranged_figure_named(name)->title, range_departure_label(largest).text,
                        json_text_at(largest, "name"));
        }
    }
}
