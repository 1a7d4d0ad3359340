#include "report/charts/html.h"
#include "report/charts/section.h"
#include "report/comparison.h"
#include "report/page.h"
#include "scene/json/json_members.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ZONES = 200, MOST_CHANGES = 30, LONGEST_VALUE = 60 };

/* Each design's is that of its own heaviest roof. */
static void append_roof_tile(Text *page, json_t *zones) {
    double peaks[DESIGN_COUNT] = {NAN, NAN};
    const char *name;
    json_t *zone;
    json_object_foreach(zones, name, zone) {
        if (string_equal(json_text_at(zone, "kind"), "roof")) {
            peaks[DESIGN_A] = fmax(peaks[DESIGN_A], compared_figure(zone, "a", "peak_load_kpa"));
            peaks[DESIGN_B] = fmax(peaks[DESIGN_B], compared_figure(zone, "b", "peak_load_kpa"));
        }
    }
    if (!isnan(peaks[DESIGN_A] + peaks[DESIGN_B])) {
        html_append_tile(
            page, "Change in peak roof load",
            label_change(peaks[DESIGN_B] - peaks[DESIGN_A], 2).text, "kPa",
            label_format("from %.2f in A to %.2f in B", peaks[DESIGN_A], peaks[DESIGN_B]).text);
    }
}

static void append_head(Text *page, const Comparison *comparison) {
    const json_t *result = comparison->result;
    html_begin(page, "Comparison of two designs", comparison->designs[DESIGN_B].name);
    for (int index = 0; index < DESIGN_COUNT; index++) {
        const Design *design = &comparison->designs[index];
        html_append(page, "<p class=\"lede\"><b>{}</b>&ensp;{} ({})</p>\n", index ? "B" : "A",
                    design->name, design->folder);
    }
    text_append(page, "<div class=\"tiles\">\n");
    append_roof_tile(page, json_object_get(result, "zones"));
    html_append_tile(page, "Mean change",
                     label_change(compared_figure(result, "depth", "mean_change"), 2).text, "m",
                     "in depth at the end");
    html_append_tile(page, "Greatest gain",
                     label_change(compared_figure(result, "depth", "greatest_gain"), 2).text, "m",
                     "where B ends with more");
    html_append_tile(page, "Greatest loss",
                     label_change(-compared_figure(result, "depth", "greatest_loss"), 2).text, "m",
                     "where B ends with less");
    text_append(page, "</div>\n");
    const json_t *warnings = json_object_get(result, "warnings");
    for (size_t index = 0; index < json_array_size(warnings); index++) {
        html_append(page, "<aside>{}.</aside>\n",
                    json_string_value(json_array_get(warnings, index)));
    }
}

/* A, B and the change. */
static void append_cells(Text *page, const json_t *zone, const char *figure) {
    const double a = compared_figure(zone, "a", figure);
    const double b = compared_figure(zone, "b", figure);
    const double change = b - a;
    html_append(page, "<td>{}</td><td>{}</td><td class=\"{}\">{}</td>",
                isnan(a) ? "–" : label_fixed(a, 2).text, isnan(b) ? "–" : label_fixed(b, 2).text,
                change >= 0.005    ? "more"
                : change <= -0.005 ? "less"
                                   : "",
                isnan(change) ? "–" : label_change(change, 2).text);
}

static void append_zones(Text *page, json_t *zones) {
    html_begin_section(page, "Roofs and zones");
    text_append(page, "<table><thead><tr><th></th><th colspan=\"3\">Peak load (kPa)</th>"
                      "<th colspan=\"3\">Peak depth (m)</th>"
                      "<th colspan=\"3\">Greatest load<br>at the end (kPa)</th>"
                      "<th colspan=\"3\">Mean depth<br>at the end (m)</th>"
                      "<th colspan=\"1\">Mass<br>at the end</th></tr>\n<tr><th></th>");
    for (int group = 0; group < 4; group++) {
        text_append(page, "<th>A</th><th>B</th><th>B − A</th>");
    }
    text_append(page, "<th>%%</th></tr></thead><tbody>\n");
    size_t count = 0;
    const char *name;
    json_t *zone;
    json_object_foreach(zones, name, zone) {
        if (++count > MOST_ZONES) {
            break;
        }
        const double share =
            compared_figure(zone, "change", "mass_kg") / compared_figure(zone, "a", "mass_kg");
        html_append(page, "<tr><th>{}<small>{}</small></th>", name, json_text_at(zone, "kind"));
        if (!compared_is_resolved(zone)) {
            text_append(page, "<td class=\"absent\" colspan=\"13\">not resolved</td></tr>\n");
            continue;
        }
        append_cells(page, zone, "peak_load_kpa");
        append_cells(page, zone, "peak_depth");
        append_cells(page, zone, "max_load_kpa");
        append_cells(page, zone, "mean_depth");
        html_append(page, "<td>{}</td></tr>\n",
                    isfinite(share) ? label_change(100 * share, 0).text : "–");
    }
    text_append(page, "</tbody></table>\n%s",
                count > MOST_ZONES ? "<p class=\"note\">compare.csv has the rest.</p>\n" : "");
    html_end_section(page);
}

static void append_sections(Text *page, const Comparison *comparison) {
    const Map *maps[] = {&comparison->designs[DESIGN_A].run.map,
                         &comparison->designs[DESIGN_B].run.map};
    const double top = fmax(section_top(maps[DESIGN_A]), section_top(maps[DESIGN_B]));
    const Map *difference = &comparison->difference;
    text_append(page, "<figure>\n");
    section_append_values(page, maps, (const char *[]){"A", "B"}, DESIGN_COUNT);
    section_append_values(page, &difference, NULL, 1);
    text_append(page, "</figure><figure>\n");
    section_append_ground(page, maps[DESIGN_A], "A: height (m)", top);
    section_append_ground(page, maps[DESIGN_B], "B: height (m)", top);
    text_append(page, "<figcaption>The ground and its snow, with heights not to scale."
                      "</figcaption></figure>\n");
}

static void append_plans(Text *page, const Comparison *comparison) {
    text_append(page, "<figure>\n");
    map_append_svg(page, &comparison->difference);
    text_append(page, "<figcaption>Red where B has more snow than A, and blue where it has less. "
                      "Where only one has a building, its roof is set against the other's ground."
                      "</figcaption></figure>\n");
    for (int index = 0; index < DESIGN_COUNT; index++) {
        html_append(page, "<figure><h3>{}: {}</h3>\n", index ? "B" : "A",
                    comparison->designs[index].name);
        map_append_svg(page, &comparison->designs[index].run.map);
        text_append(page, "</figure>\n");
    }
}

static void append_value(Text *page, const json_t *value) {
    char *written = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    const bool is_long = !written || (!json_is_string(value) && strlen(written) > LONGEST_VALUE);
    html_append(page, "<td>{}</td>",
                json_is_null(value) ? "–"
                : is_long           ? "(see scene.json)"
                                    : written);
    free(written);
}

static void append_changes(Text *page, const json_t *changes) {
    html_begin_section(page, "What differs between the scenes");
    const size_t count = json_array_size(changes);
    if (count > 0) {
        text_append(page, "<table class=\"words\"><thead><tr><th>Key</th><th>A</th><th>B</th></tr>"
                          "</thead><tbody>\n");
    }
    for (size_t index = 0; index < count && index < MOST_CHANGES; index++) {
        const json_t *change = json_array_get(changes, index);
        html_append(page, "<tr><th>{}</th>", json_text_at(change, "path"));
        append_value(page, json_object_get(change, "a"));
        append_value(page, json_object_get(change, "b"));
        text_append(page, "</tr>\n");
    }
    text_append(page, "%s\n", count > 0 ? "</tbody></table>" : "<p>Nothing.</p>");
    if (count > MOST_CHANGES) {
        text_append(page, "<p class=\"note\">compare.json has the rest.</p>\n");
    }
    html_end_section(page);
}

void comparison_append_page(Text *page, const Comparison *comparison) {
    json_t *zones = json_object_get(comparison->result, "zones");
    append_head(page, comparison);
    append_changes(page, json_object_get(comparison->result, "scene_changes"));
    if (json_object_size(zones) > 0) {
        append_zones(page, zones);
    }
    html_begin_section(page, "Snow depth at the end");
    (comparison->difference.is_section ? append_sections : append_plans)(page, comparison);
    html_end_section(page);
    page_append_limits(page, true, comparison->difference.is_section);
    html_end(page);
}
