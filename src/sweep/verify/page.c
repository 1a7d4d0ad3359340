/* A verification's report.html. */
#include "report/page.h"

#include "report/charts/html.h"
#include "scene/json/json_members.h"
#include "sweep/verify/verification.h"

#include <stdlib.h>

static void append_tiles(Text *page, const Verification *verification) {
    const json_t *result = verification->result;
    text_append(page, "<div class=\"tiles\">\n");
    const char *name;
    json_t *largest;
    json_object_foreach(json_object_get(result, "largest"), name, largest) {
        const RangedFigure *figure = ranged_figure_named(name);
        if (figure->is_headline) {
            char *place = string_format("at most: %s", json_text_at(largest, "name"));
            html_append_tile(page, label_format("Departure of %s", figure->title).text,
                             label_fixed(100 * json_number_at(largest, "departure"), 0).text, "%",
                             place ? place : "");
            page->failed = page->failed || !place;
            free(place);
        }
    }
    html_append_tile(page, "Runs", label_fixed((double)ranges_run_count(result), 0).text,
                     label_format("of %zu", verification->sweep->count).text, "finished");
    text_append(page, "</div>\n");
}

static void append_runs(Text *page, const Verification *verification) {
    const json_t *rows = json_object_get(verification->result, "runs");
    html_begin_section(page, "What each run varied");
    text_append(page, "<table class=\"words runs\"><tbody>\n");
    for (size_t index = 0; index < verification->sweep->count; index++) {
        const Case *one = &verification->sweep->cases[index];
        Text words = {0};
        verification_describe_run(&words, json_array_get(rows, index));
        text_append(page, "<tr><th>");
        case_append_link(page, one, one->label);
        html_append(page, "</th><td>{}</td></tr>\n", text_string(&words));
        page->failed = page->failed || words.failed;
        text_free(&words);
    }
    const char *name;
    json_t *absent;
    json_object_foreach(json_object_get(verification->result, "left_out"), name, absent) {
        html_append(page, "<tr class=\"soft\"><th>{}</th><td>left out: {}</td></tr>\n",
                    json_text_at(absent, "label"), json_text_at(absent, "reason"));
    }
    text_append(page, "</tbody></table>\n<p class=\"note\">The site, its wind and its weather are "
                      "the same in every run; only the grids differ. A turned grid is larger, as "
                      "it holds all that the given one does. A run's name leads to its own "
                      "report.</p>\n");
    html_end_section(page);
}

static void append_figure(Text *page, const RangedFigure *figure, const json_t *range) {
    const json_t *values = json_object_get(range, "values");
    html_append(page, "<tr><th>{}<small>{}</small></th>", figure->title, figure->unit);
    for (size_t index = 0; index < json_array_size(values); index++) {
        const json_t *value = json_array_get(values, index);
        html_append(page, "<td class=\"soft\">{}</td>",
                    json_is_null(value)
                        ? "–"
                        : label_fixed(json_number_value(value), figure->decimals).text);
    }
    page_append_range(page, range, figure);
    page_append_departure(page, range);
    const double departure = fmin(fmax(json_number_at(range, "departure"), 0), 1);
    html_append_gauge(page, departure, departure, 1);
    text_append(page, "</tr>\n");
}

static void append_entity(Text *page, const char *name, const json_t *entity, size_t run_count) {
    text_append(page, "<tbody><tr><th class=\"group\" colspan=\"%zu\">", run_count + 4);
    html_append(page, "{}<small>{}{}</small></th></tr>\n", name, json_text_at(entity, "kind"),
                json_object_size(entity) > 1 ? "" : ", not resolved");
    const RangedFigure *figure;
    for (size_t index = 0; (figure = ranged_figure_at(index)); index++) {
        if (json_object_get(entity, figure->name)) {
            append_figure(page, figure, json_object_get(entity, figure->name));
        }
    }
    text_append(page, "</tbody>\n");
}

static void append_ranges(Text *page, const Verification *verification) {
    const Sweep *sweep = verification->sweep;
    const json_t *result = verification->result;
    html_begin_section(page, "The figures and their ranges");
    text_append(page, "<p class=\"note\">");
    page_append_departure_note(page, result);
    text_append(page, "%s</p>\n<table class=\"ranges\"><thead><tr><th></th>",
                verification->mean.map.is_section && json_object_get(result, "fall")
                    ? " Masses are those of a strip as wide as the first run's cells."
                    : "");
    for (size_t index = 0; index < sweep->count; index++) {
        html_append(page, "<th>{}</th>", sweep->cases[index].name);
    }
    text_append(page, "<th>Range</th><th>Departure</th><th></th></tr></thead>\n");
    size_t count = 0;
    for (size_t group = 0; ranges_group_at(group); group++) {
        const char *name;
        json_t *entity;
        json_object_foreach(json_object_get(result, ranges_group_at(group)), name, entity) {
            if (count++ < MOST_ROWS) {
                append_entity(page, name, entity, sweep->count);
            }
        }
    }
    text_append(page, "</table>\n");
    if (count > MOST_ROWS) {
        text_append(page, "<p class=\"note\">verify.json has %zu more.</p>\n", count - MOST_ROWS);
    }
    html_end_section(page);
}

void verification_append_page(Text *page, const Verification *verification) {
    const json_t *result = verification->result;
    html_begin(page, "Grid verification", json_text_at(result, "name"));
    text_append(page,
                "<p class=\"lede\">The same scene on %zu grids, and how far its figures move "
                "from one to another.</p>\n",
                verification->sweep->count);
    append_tiles(page, verification);
    case_rows_append_warnings(page, json_object_get(result, "warnings"));
    append_runs(page, verification);
    verification_append_maps(page, verification);
    if (json_object_size(json_object_get(result, "zones")) +
            json_object_size(json_object_get(result, "probes")) >
        0) {
        append_ranges(page, verification);
    }
    verification_append_probes(page, verification);
    text_append(page, "<aside class=\"limit\"><h3>What a range does not tell</h3>It is the grid's "
                      "part in the answer, as these few runs sample it. It is no bound, and it "
                      "leaves out the errors of the model's laws, of the weather and of the "
                      "geometry, which all the runs share.</aside>\n");
    html_end(page);
}
