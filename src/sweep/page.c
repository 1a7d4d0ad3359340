/* A sweep's report.html. */
#include "report/page.h"

#include "report/charts/html.h"
#include "report/charts/section.h"
#include "results/formatting.h"
#include "scene/json/json_members.h"
#include "sweep/aggregate.h"

enum { MOST_VALUES = 24, MOST_FAILURES = 20 };

static void append_lede(Text *page, const Sweep *sweep) {
    for (size_t index = 0; index < sweep->variation_count; index++) {
        const Variation *variation = &sweep->variations[index];
        html_append(page, "<p class=\"lede\"><b>{}</b>&ensp;", variation->path);
        for (size_t choice = 0; choice < variation->count && choice < MOST_VALUES; choice++) {
            html_append(page, choice ? " · {}" : "{}", choice_text(&variation->choices[choice]));
        }
        text_append(page, "%s</p>\n", variation->count > MOST_VALUES ? " …" : "");
    }
}

static void append_roof_tile(Text *page, const Aggregate *aggregate) {
    const char *heaviest = NULL;
    double greatest = 0;
    const char *name;
    json_t *zone;
    json_object_foreach(aggregate->zones, name, zone) {
        const double load = json_number_at(json_object_get(zone, worst_measure(zone)), "greatest");
        if (zone_is_roof(zone) && load > greatest) {
            heaviest = name;
            greatest = load;
        }
    }
    if (heaviest) {
        html_append_tile(
            page,
            string_equal(worst_measure(json_object_get(aggregate->zones, heaviest)), "max_load_kpa")
                ? "Greatest roof load at the end"
                : "Peak roof load",
            label_fixed(greatest, 2).text, "kPa", heaviest);
    }
}

static void append_tiles(Text *page, const Aggregate *aggregate) {
    const Sweep *sweep = aggregate->sweep;
    const Label of_all = label_format("of %zu", sweep->count);
    text_append(page, "<div class=\"tiles\">\n");
    append_roof_tile(page, aggregate);
    const char *figure = aggregate->without_peaks ? "max_depth" : "peak_depth";
    const size_t worst = worst_row(aggregate->rows, NULL, figure);
    const double deepest = json_number_at(json_array_get(aggregate->rows, worst), figure);
    const int decimals = deepest < 0.1 ? 3 : 2;
    if (!isnan(deepest)) {
        html_append_tile(
            page, aggregate->without_peaks ? "Deepest snow at the end" : "Peak depth anywhere",
            label_fixed(deepest, decimals).text, "m", sweep->cases[worst].label);
    }
    if (aggregate->pictured_count) {
        html_append_tile(page, "Mean depth",
                         label_fixed(map_mean(&aggregate->envelope.mean), decimals).text, "m",
                         "at the end, over the site and the cases");
    }
    html_append_tile(page, "Cases",
                     label_fixed((double)aggregate->statuses[CASE_STATUS_FINISHED], 0).text,
                     of_all.text, "finished");
    text_append(page, "</div>\n");
}

static void append_missing(Text *page, const Aggregate *aggregate) {
    const size_t failed = aggregate->statuses[CASE_STATUS_FAILED];
    const size_t unfinished = aggregate->statuses[CASE_STATUS_UNFINISHED];
    if (failed + unfinished == 0) {
        return;
    }
    text_append(page, "<aside><h3>Cases that are left out, and may have been worse</h3><ul>\n");
    for (size_t index = 0, listed = 0; index < aggregate->sweep->count; index++) {
        const json_t *message = json_object_get(json_array_get(aggregate->rows, index), "message");
        if (message && listed++ < MOST_FAILURES) {
            html_append(page, "<li><b>{}</b> failed: {}</li>\n",
                        aggregate->sweep->cases[index].label, json_string_value(message));
        }
    }
    if (failed > MOST_FAILURES) {
        text_append(page, "<li>%zu more failed; sweep.csv says why</li>\n", failed - MOST_FAILURES);
    }
    if (unfinished > 0) {
        text_append(page,
                    "<li>%zu not yet finished; the same command goes on with the sweep</li>\n",
                    unfinished);
    }
    text_append(page, "</ul></aside>\n");
}

static const char *about_reach(const Envelope *envelope) {
    return envelope->is_ragged ? " The cases' domains differ, so each place has only the cases "
                                 "that reach it."
                               : "";
}

static void append_section(Text *page, const Envelope *envelope) {
    const Map *maps[] = {&envelope->greatest, &envelope->mean};
    html_begin_section(page, "Greatest and mean depth");
    text_append(page, "<figure>\n");
    section_append_ground(page, maps[0], "Height (m)", section_top(maps[0]));
    section_append_values(page, maps, (const char *[]){"Greatest", "Mean"}, 2);
    html_append(page,
                "<figcaption>The ground under the deepest snow that any case leaves at each place, "
                "with heights not to scale, and below it the depths alone.{}</figcaption>"
                "</figure>\n",
                about_reach(envelope));
    html_end_section(page);
}

static void append_plan(Text *page, const Map *map, const char *caption, const char *reach) {
    html_begin_section(page, map->title);
    text_append(page, "<figure>\n");
    map_append_svg(page, map);
    html_append(page, "<figcaption>{}{}</figcaption></figure>\n", caption, reach);
    html_end_section(page);
}

static void append_maps(Text *page, const Envelope *envelope) {
    if (envelope->greatest.is_section) {
        append_section(page, envelope);
        return;
    }
    append_plan(page, &envelope->greatest,
                "At each place, the deepest snow that any case leaves there. No single storm "
                "leaves all of it.",
                about_reach(envelope));
    append_plan(page, &envelope->mean,
                "In the same colours. Each case counts alike, however rare its storm.",
                about_reach(envelope));
}

void aggregate_append_page(Text *page, const Aggregate *aggregate) {
    const Envelope *envelope = &aggregate->envelope;
    html_begin(page, "Sweep", json_text_at(aggregate->result, "name"));
    append_lede(page, aggregate->sweep);
    append_tiles(page, aggregate);
    append_missing(page, aggregate);
    case_rows_append_warnings(page, aggregate->warnings);
    page_append_worst(page, aggregate);
    if (aggregate->pictured_count) {
        append_maps(page, envelope);
    }
    page_append_cases(page, aggregate);
    page_append_limits(page, aggregate_has_snow(aggregate), envelope->first.height == 1);
    html_end(page);
}
