#include "base/array.h"
#include "io/csv_writer.h"
#include "results/formatting.h"
#include "results/zone_report.h"
#include "scene/json/json_members.h"
#include "sweep/aggregate.h"

#include <stdlib.h>

/* More would bury the rest of the printed result. */
enum { MOST_PRINTED_CASES = 48, MOST_PRINTED_ZONES = 12 };

static const char *status_of(const json_t *row) {
    return json_text_at(row, "status");
}

/* Labels come last, where one of any length leaves the columns straight. */
static void append_cases(Text *report, const Aggregate *aggregate) {
    const Sweep *sweep = aggregate->sweep;
    text_append(report, "\n%14s%22s\n%14s%12s%10s  case\n", "", "at the end", "peak depth (m)",
                "deepest (m)", "mean (m)");
    for (size_t index = 0; index < sweep->count && index < MOST_PRINTED_CASES; index++) {
        const json_t *row = json_array_get(aggregate->rows, index);
        const double deepest = json_number_at(row, "max_depth");
        if (isnan(deepest)) {
            text_append(report, "%36s", status_of(row));
        } else {
            const double peak = json_number_at(row, "peak_depth");
            text_append(report, "%14s%12.3f%10.3f",
                        isnan(peak) ? "-" : label_format("%.3f", peak).text, deepest,
                        json_number_at(row, "mean_depth"));
        }
        text_append(report, "  %s\n", sweep->cases[index].label);
    }
    if (sweep->count > MOST_PRINTED_CASES) {
        text_append(report, "%38sand %zu more, in sweep.csv\n", "",
                    sweep->count - MOST_PRINTED_CASES);
    }
    text_append(report, "\n");
}

static void append_worst(Text *report, const Aggregate *aggregate, const char *name,
                         const json_t *zone) {
    const size_t worst = worst_row(aggregate->rows, name, worst_measure(zone));
    const json_t *row = json_array_get(aggregate->rows, worst);
    text_append(report, "%-9s %s: ", json_text_at(zone, "kind"), name);
    if (row && zone_is_of_wind(zone)) {
        text_append(report, "windiest with %s; mean %.3g m/s, at most %.3g m/s\n",
                    aggregate->sweep->cases[worst].label, row_figure(row, name, "mean_speed"),
                    row_figure(row, name, "max_speed"));
    } else if (row) {
        text_append(report, "worst with %s; ", aggregate->sweep->cases[worst].label);
        if (!isnan(row_figure(row, name, "peak_load_kpa"))) {
            text_append(report, "peak %.3g kPa, %.3g m, after %s; ",
                        row_figure(row, name, "peak_load_kpa"), row_figure(row, name, "peak_depth"),
                        label_seconds(row_figure(row, name, "peak_at")).text);
        }
        text_append(report, "at the end, mean %.3g m, at most %.3g kPa\n",
                    row_figure(row, name, "mean_depth"), row_figure(row, name, "max_load_kpa"));
    } else {
        text_append(report, "%s\n", worst_absence(zone));
    }
}

static void append_zones(Text *report, const Aggregate *aggregate) {
    size_t count = 0;
    const char *name;
    json_t *zone;
    json_object_foreach(aggregate->zones, name, zone) {
        if (++count <= MOST_PRINTED_ZONES) {
            append_worst(report, aggregate, name, zone);
        }
    }
    if (count > MOST_PRINTED_ZONES) {
        text_append(report, "          and %zu more, in sweep.json\n", count - MOST_PRINTED_ZONES);
    }
}

void aggregate_append_text(Text *report, const Aggregate *aggregate) {
    const Sweep *sweep = aggregate->sweep;
    text_append(report, "%s\ncases     %zu of %zu finished\n", sweep->name,
                aggregate->statuses[CASE_STATUS_FINISHED], sweep->count);
    if (aggregate_has_snow(aggregate)) {
        append_cases(report, aggregate);
    }
    append_zones(report, aggregate);
    for (const Case *one = sweep->cases; one < sweep->cases + sweep->count; one++) {
        if (one->message) {
            text_append(report, "failed    %s: %s\n", one->label, one->message);
        }
    }
}

static const char *const site_figures[] = {"cell",       "steps",      "storm_seconds", "max_depth",
                                           "mean_depth", "settled_kg", "peak_depth"};

static const char *figure_name(const json_t *zone, size_t figure) {
    return zone_is_of_wind(zone) ? zone_wind_figure_name(figure) : zone_figure_name(figure);
}

static void append_header(Text *csv, const Aggregate *aggregate) {
    text_append(csv, "case");
    for (size_t index = 0; index < aggregate->sweep->variation_count; index++) {
        text_append(csv, ",");
        csv_append_text(csv, aggregate->sweep->variations[index].path);
    }
    text_append(csv, ",status");
    for (size_t figure = 0; figure < COUNT_OF(site_figures); figure++) {
        text_append(csv, ",%s", site_figures[figure]);
    }
    const char *name;
    json_t *zone;
    json_object_foreach(aggregate->zones, name, zone) {
        for (size_t figure = 0; figure_name(zone, figure); figure++) {
            char *heading = string_format("%s.%s", name, figure_name(zone, figure));
            text_append(csv, ",");
            csv_append_text(csv, heading ? heading : "");
            csv->failed = csv->failed || !heading;
            free(heading);
        }
    }
    text_append(csv, ",message\n");
}

static void append_number(Text *csv, double value) {
    text_append(csv, isnan(value) ? "," : value == floor(value) ? ",%.15g" : ",%.7g", value);
}

static void append_row(Text *csv, const Aggregate *aggregate, size_t index) {
    const Sweep *sweep = aggregate->sweep;
    const json_t *row = json_array_get(aggregate->rows, index);
    csv_append_text(csv, sweep->cases[index].name);
    for (size_t variation = 0; variation < sweep->variation_count; variation++) {
        const Choice *choice = case_choice(sweep, index, variation);
        const bool is_number = json_is_number(choice->value);
        text_append(csv, ",%s", is_number ? choice->written : "");
        if (!is_number) {
            csv_append_text(csv, choice_text(choice));
        }
    }
    text_append(csv, ",%s", status_of(row));
    for (size_t figure = 0; figure < COUNT_OF(site_figures); figure++) {
        append_number(csv, json_number_at(row, site_figures[figure]));
    }
    const char *name;
    json_t *zone;
    json_object_foreach(aggregate->zones, name, zone) {
        for (size_t figure = 0; figure_name(zone, figure); figure++) {
            append_number(csv, row_figure(row, name, figure_name(zone, figure)));
        }
    }
    const char *message = json_text_at(row, "message");
    text_append(csv, ",");
    if (message) {
        csv_append_text(csv, message);
    }
    text_append(csv, "\n");
}

void aggregate_append_csv(Text *csv, const Aggregate *aggregate) {
    append_header(csv, aggregate);
    for (size_t index = 0; index < aggregate->sweep->count; index++) {
        append_row(csv, aggregate, index);
    }
}
