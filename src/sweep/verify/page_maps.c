/* The runs side by side: as maps, along a section, and along probes. */
#include "report/charts/graph.h"
#include "report/charts/html.h"
#include "report/charts/section.h"
#include "scene/json/json_members.h"
#include "sweep/verify/verification.h"

enum { MOST_PROBES = 12, GRAPH_HEIGHT = 220 };

static const char *quantity_of(const Map *map) {
    return map->quantity == QUANTITY_SPEED ? "wind's speed near the ground" : "depth at the end";
}

static void append_section(Text *page, const Verification *verification) {
    const Map *maps[MOST_RUNS];
    const char *names[MOST_RUNS];
    size_t count = 0;
    for (size_t index = 0; index < verification->sweep->count; index++) {
        if (verification_has_run(verification, index)) {
            maps[count] = &verification->runs[index].cropped.map;
            names[count++] = verification->sweep->cases[index].label;
        }
    }
    const Map *mean = &verification->mean.map;
    text_append(page, "<figure>\n");
    if (mean->quantity == QUANTITY_DEPTH) {
        section_append_ground(page, mean, "Height (m)", section_top(mean));
    }
    section_append_lines(page, maps, names, count);
    html_append(page, "<figcaption>{}The {}, in each run.</figcaption></figure>\n",
                mean->quantity == QUANTITY_DEPTH
                    ? "The ground under the runs' mean snow, with heights not to scale. "
                    : "",
                quantity_of(mean));
}

static void append_gallery(Text *page, const Verification *verification, const Map *whole) {
    text_append(page, "<div class=\"gallery\">\n");
    for (size_t index = 0; index < verification->sweep->count; index++) {
        const Case *one = &verification->sweep->cases[index];
        if (verification_has_run(verification, index)) {
            text_append(page, "<figure>\n");
            map_append_thumbnail(page, &verification->runs[index].cropped.map, whole);
            text_append(page, "<figcaption>");
            case_append_link(page, one, one->label);
            text_append(page, "</figcaption></figure>\n");
        }
    }
    html_append(page,
                "</div>\n<p class=\"note\">The {}, on the same ground and in the colours of the "
                "next map.</p>\n",
                quantity_of(whole));
}

static void append_plan(Text *page, const Map *map, const char *caption) {
    html_append(page, "<h3>{}</h3>\n<figure>\n", map->title);
    map_append_svg(page, map);
    html_append(page, "<figcaption>{}</figcaption></figure>\n", caption);
}

void verification_append_maps(Text *page, const Verification *verification) {
    Map mean = verification->mean.map;
    if (!mean.values) {
        return;
    }
    html_begin_section(page, "The runs side by side");
    if (mean.is_section) {
        append_section(page, verification);
    } else {
        for (size_t index = 0; index < verification->sweep->count; index++) {
            const Map *own = &verification->runs[index].cropped.map;
            mean.least_reach = fmax(mean.least_reach, own->values ? map_key(own).colours.high : 0);
        }
        append_gallery(page, verification, &mean);
        append_plan(page, &mean, "At each place, the mean of what the runs have there.");
        append_plan(page, &verification->spread.map,
                    "At each place, the greatest of the runs less the least.");
    }
    html_end_section(page);
}

static void append_probe(Text *page, const Verification *verification, size_t probe, size_t count) {
    Graph graph = {.x_title = "Distance along the probe (m)",
                   .y_title = "Speed (m/s)",
                   .width = FIGURE_WIDTH,
                   .height = GRAPH_HEIGHT};
    for (size_t index = 0; index < verification->sweep->count; index++) {
        Point *points = verification_has_run(verification, index)
                            ? graph_add_curve(&graph, verification->sweep->cases[index].label,
                                              CURVE_LINE, (Ink)index, count)
                            : NULL;
        double distance = 0;
        for (size_t point = 0; points && point < count; point++) {
            const ProbeReading *here = &verification->runs[index].probes[probe][point];
            distance += point ? vec3_length(vec3_subtract(here->position, here[-1].position)) : 0;
            points[point] = (Point){distance, here->is_inside ? vec3_length(here->wind) : NAN};
        }
    }
    text_append(page, "<figure>\n");
    graph_finish(&graph, page);
    text_append(page, "</figure>\n");
}

void verification_append_probes(Text *page, const Verification *verification) {
    const json_t *probes = verification_probes(verification);
    size_t shown = 0;
    for (size_t probe = 0; probe < json_array_size(probes) && shown < MOST_PROBES; probe++) {
        const json_t *note = json_array_get(probes, probe);
        const size_t count = (size_t)json_number_at(note, "count");
        if (count > 1 && ranges_run_count(verification->result) > 0) {
            if (shown++ == 0) {
                html_begin_section(page, "The wind along the probes");
            }
            html_append(page, "<h3>{}</h3>\n", json_text_at(note, "name"));
            append_probe(page, verification, probe, count);
        }
    }
    if (shown > 0) {
        html_end_section(page);
    }
}
