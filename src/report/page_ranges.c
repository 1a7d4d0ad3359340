#include "base/array.h"
#include "report/charts/html.h"
#include "report/page.h"
#include "scene/json/json_members.h"

/* A greater one is marked. */
static const double tolerable_departure = 0.2;

void page_append_range(Text *page, const json_t *range, const RangedFigure *figure) {
    const double least = json_number_at(range, "least");
    const double greatest = json_number_at(range, "greatest");
    html_append(page, isnan(least + greatest) ? "<td>–</td>" : "<td>{} – {}</td>",
                label_fixed(least, figure->decimals).text,
                label_fixed(greatest, figure->decimals).text);
}

void page_append_departure(Text *page, const json_t *range) {
    const double departure = json_number_at(range, "departure");
    html_append(page,
                isnan(departure)                  ? "<td>–</td>"
                : departure > tolerable_departure ? "<td class=\"more\">{}</td>"
                                                  : "<td>{}</td>",
                range_departure_label(range).text);
}

void page_append_departure_note(Text *page, const json_t *verification) {
    const json_t *fall = json_object_get(verification, "fall");
    text_append(page, "A departure is the farthest that any run lies from the runs' mean, as a "
                      "share of that mean or, where that is greater, of ");
    if (json_number_at(fall, "water_mm") > 0) {
        text_append(page, "the fall (%.3g kPa, %.3g m); for a speed, of ",
                    json_number_at(fall, "load_kpa"), json_number_at(fall, "depth"));
    }
    text_append(page, "a tenth of the wind%s. One over %.0f %% is marked.",
                fall && !(json_number_at(fall, "water_mm") > 0) ? ", for a speed" : "",
                100 * tolerable_departure);
}

static void append_table(Text *page, json_t *entities, const char *const *names, size_t count) {
    text_append(page, "<table><thead><tr><th></th>");
    for (size_t column = 0; column < count; column++) {
        const RangedFigure *figure = ranged_figure_named(names[column]);
        html_append(page, "<th>Range of the<br>{}, {}</th><th>Departure</th>", figure->title,
                    figure->unit);
    }
    text_append(page, "</tr></thead><tbody>\n");
    size_t rows = 0;
    const char *name;
    json_t *entity;
    json_object_foreach(entities, name, entity) {
        const char *kind = json_text_at(entity, "kind");
        if (kind && rows++ < MOST_ROWS) {
            html_append(page, "<tr><th>{}<small>{}</small></th>", name, kind);
            for (size_t column = 0; column < count; column++) {
                const json_t *range = json_object_get(entity, names[column]);
                page_append_range(page, range, ranged_figure_named(names[column]));
                page_append_departure(page, range);
            }
            text_append(page, "</tr>\n");
        }
    }
    text_append(page, "</tbody></table>\n");
}

static void append_runs(Text *page, const json_t *verification) {
    const json_t *runs = json_object_get(verification, "runs");
    text_append(page, "Over %zu runs", ranges_run_count(verification));
    const char *joint = ": ";
    for (size_t index = 0; index < json_array_size(runs); index++) {
        const json_t *run = json_array_get(runs, index);
        if (json_text_at(run, "state_hash") && json_text_at(run, "label")) {
            html_append(page, "{}{}", joint, json_text_at(run, "label"));
            joint = "; ";
        }
    }
    const size_t missing = json_array_size(runs) - ranges_run_count(verification);
    text_append(page, missing ? ". %zu more did not finish, so the ranges may be wider. " : ". ",
                missing);
}

static void append_found(Text *page, const Ranges *ranges) {
    static const char *const of_snow[] = {"peak_load_kpa", "mean_load_kpa", "mean_depth"};
    static const char *const of_wind[] = {"mean_speed", "max_speed"};
    const json_t *verification = ranges->verification;
    html_begin_section(page, "What the grid leaves open");
    for (size_t group = 0; ranges_group_at(group); group++) {
        json_t *entities = json_object_get(verification, ranges_group_at(group));
        const bool is_of_snow = group == 0 && json_object_get(verification, "fall");
        if (json_object_size(entities) > 0) {
            append_table(page, entities, is_of_snow ? of_snow : of_wind,
                         is_of_snow ? COUNT_OF(of_snow) : COUNT_OF(of_wind));
        }
    }
    text_append(page, "<p class=\"note\">");
    append_runs(page, verification);
    page_append_departure_note(page, verification);
    html_append(page, " The report in <code>{}</code> has every figure, and the maps.</p>\n",
                ranges->folder);
    html_end_section(page);
}

void page_append_ranges(Text *page, const Ranges *ranges) {
    text_append(page, RANGES_START);
    if (ranges->verification) {
        append_found(page, ranges);
    } else {
        text_append(page,
                    "<p class=\"note\"><b>These figures are from one grid.</b> To learn how far "
                    "they would move on another, give this report's folder to <code>flurry "
                    "verify</code>. It runs the scene on shifted, turned and refined grids, and "
                    "puts the ranges here.</p>\n");
    }
    text_append(page, RANGES_END);
}
