#include "report/charts/graph.h"
#include "report/charts/html.h"
#include "report/page.h"
#include "results/probes.h"

#include <stdlib.h>

enum { MOST_SHOWN = 12, HEIGHT = 200 };

/* What is plotted of a reading, besides the wind's three components. */
enum { SPEED = AXIS_COUNT, DEPTH };

static void add_curve(Graph *graph, const char *name, Ink ink, const ProbeReading *readings,
                      size_t count, int quantity) {
    Point *points =
        graph_add_curve(graph, name, quantity == DEPTH ? CURVE_AREA : CURVE_LINE, ink, count);
    double distance = 0;
    for (size_t index = 0; points && index < count; index++) {
        const ProbeReading *here = &readings[index];
        distance += index ? vec3_length(vec3_subtract(here->position, here[-1].position)) : 0;
        const double value = quantity == DEPTH   ? here->depth
                             : quantity == SPEED ? vec3_length(here->wind)
                                                 : here->wind.at[quantity];
        points[index] = (Point){distance, here->is_inside ? value : NAN};
    }
}

static void append_profiles(Text *page, const Findings *findings, const ProbeReading *readings,
                            size_t count) {
    const World *world = findings->world;
    const Graph blank = {.x_title = "Distance along the probe (m)",
                         .width = world->info->has_snow ? FIGURE_WIDTH / 2.0 : FIGURE_WIDTH,
                         .height = HEIGHT};
    Graph graph = blank;
    text_append(page, "<div%s>\n", world->info->has_snow ? " class=\"pair\"" : "");
    if (world->info->has_snow) {
        graph.y_title = "Snow depth (m)";
        graph.least_top = 0.01;
        add_curve(&graph, NULL, INK_BLUE, readings, count, DEPTH);
        graph_finish(&graph, page);
        graph = blank;
    } else {
        add_curve(&graph, "along x", INK_BLUE, readings, count, AXIS_X);
        add_curve(&graph, "along y", INK_ORANGE, readings, count, AXIS_Y);
        add_curve(&graph, "up", INK_GREEN, readings, count, AXIS_Z);
    }
    graph.y_title = findings->wind.is_mean            ? "Mean wind (m/s)"
                    : world->settings->time.is_steady ? "Steady wind (m/s)"
                                                      : "Wind at the end (m/s)";
    add_curve(&graph, world->info->has_snow ? NULL : "speed", INK_GREY, readings, count, SPEED);
    graph_finish(&graph, page);
    text_append(page, "</div>\n");
}

static void append_place(Text *page, const char *before, Vec3 at) {
    text_append(page, "%s (%s, %s, %s)", before, label_tick(round(100 * at.x) / 100).text,
                label_tick(round(100 * at.y) / 100).text, label_tick(round(100 * at.z) / 100).text);
}

static void append_caption(Text *page, const Findings *findings, const ProbeReading *readings,
                           size_t count) {
    const World *world = findings->world;
    append_place(page, count > 1 ? "<figcaption>From" : "<figcaption>At", readings->position);
    if (count > 1) {
        append_place(page, " to", readings[count - 1].position);
    } else if (!readings->is_inside) {
        text_append(page, ", outside the domain");
    } else if (readings->is_buried) {
        text_append(page, ": buried in %.2f m of snow at the end, and so out of the wind",
                    readings->depth);
    } else {
        text_append(page,
                    findings->wind.is_mean            ? ": a mean wind of %.2f m/s"
                    : world->settings->time.is_steady ? ": a steady wind of %.2f m/s"
                                                      : ": a wind of %.2f m/s at the end",
                    vec3_length(readings->wind));
        if (world->info->has_snow) {
            text_append(page, ", with %.2f m of snow under it at the end", readings->depth);
        }
    }
    text_append(page, ".</figcaption>");
}

static flurry_status append_probe(Text *page, const Findings *findings, const Entity *entity,
                                  flurry_error *error) {
    const size_t count = entity->probe.points.count;
    ProbeReading *readings = NULL;
    TRY(probes_read(findings->world, findings->snow, entity, &readings, error));
    html_append(page, "<figure><h3>{}</h3>\n", entity->name);
    if (count > 1) {
        append_profiles(page, findings, readings, count);
    }
    append_caption(page, findings, readings, count);
    text_append(page, "</figure>\n");
    free(readings);
    return FLURRY_OK;
}

flurry_status page_append_probes(Text *page, const Findings *findings, flurry_error *error) {
    const EntityList entities = sim_list_entities(findings->world->sim);
    size_t count = 0;
    for (const Entity *entity = entities.at; entity < entities.at + entities.count; entity++) {
        if (!entity->probe.present || ++count > MOST_SHOWN) {
            continue;
        }
        if (count == 1) {
            html_begin_section(page, "Probes");
        }
        TRY(append_probe(page, findings, entity, error));
    }
    if (count > MOST_SHOWN) {
        text_append(page, "<p class=\"note\">The folder probes has %zu more.</p>\n",
                    count - MOST_SHOWN);
    }
    if (count > 0) {
        html_end_section(page);
    }
    return FLURRY_OK;
}
