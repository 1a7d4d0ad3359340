#include "base/array.h"
#include "base/constants.h"
#include "charts/graph.h"
#include "charts/html.h"
#include "charts/section.h"
#include "results/page.h"
#include "results/zone_report.h"

/* A town's roofs would bury the rest of the page. */
enum { MOST_ROWS = 200 };

/* In kPa: a dusting should not fill a chart. */
static const double least_scale = 0.05;

void page_append_map(Text *page, const Findings *findings) {
    const Map *map = &findings->map.map;
    html_begin_section(page, "Snow depth");
    text_append(page, "<figure>\n");
    if (map->is_section) {
        section_append_ground(page, map, "Height (m)", section_top(map));
        section_append_values(page, &map, NULL, 1);
        text_append(page,
                    "<figcaption>The ground and its snow, with heights not to scale, and below "
                    "them the depth alone.");
        if (map->wind_speed > 0) {
            text_append(page, " The wind is from the %s.",
                        map_wind_towards(map) > 0 ? "left" : "right");
        }
    } else {
        map_append_svg(page, map);
        text_append(page, "<figcaption>Depth from above, on the ground or the highest roof. Bare "
                          "surfaces are brown.");
        const double contours = map_key(map).contours;
        if (contours > 0) {
            text_append(page, " Contours are %s m apart.", label_tick(contours).text);
        }
    }
    text_append(page, " A metre of this snow weighs %.2f kPa.</figcaption></figure>\n",
                findings->sim->settings.snow.density * GRAVITY / 1000);
    html_end_section(page);
}

static void append_zone(Text *page, const Zone *zone, double heaviest) {
    html_append(page,
                "<tr><th>{}<small>{}</small></th><td>{}</td><td>{}</td><td>{}</td><td>{}</td>"
                "<td>{}</td><td>{}</td>",
                zone->entity->name, zone_kind(zone->entity), label_fixed(zone->area, 1).text,
                label_fixed(zone->mass_kg, 0).text, label_fixed(zone->mean_depth, 2).text,
                label_fixed(zone->max_depth, 2).text, label_fixed(zone->mean_load_kpa, 2).text,
                label_fixed(zone->max_load_kpa, 2).text);
    const bool has_load = zone->max_load_kpa > 0;
    text_append(page,
                "<td class=\"gauge\"><i style=\"width:%.1f%%\"><i style=\"width:%.1f%%\"></i></i>"
                "</td></tr>\n",
                has_load ? 100 * zone->max_load_kpa / heaviest : 0,
                has_load ? 100 * zone->mean_load_kpa / zone->max_load_kpa : 0);
}

static void append_loads_through_time(Text *page, const Findings *findings) {
    const Sim *sim = findings->sim;
    const Chronicle *samples = &sim->journal.zones;
    if (samples->count < 2) {
        return;
    }
    Graph graph = {.y_title = "Mean load (kPa)",
                   .least_top = least_scale,
                   .width = FIGURE_WIDTH,
                   .height = 230};
    const double unit = page_time_axis(&graph, sim->info.storm_seconds);
    const double kpa_per_metre = sim->settings.snow.density * GRAVITY / 1000;
    char *const *names = sim->journal.zone_names;
    for (size_t zone = 0; zone < ENTRY_VALUES && names[zone]; zone++) {
        Point *points = graph_add_curve(&graph, names[zone], CURVE_LINE, (Ink)zone, samples->count);
        for (size_t index = 0; points && index < samples->count; index++) {
            const Entry *sample = &samples->at[index];
            points[index] = (Point){sample->seconds / unit, sample->values[zone] * kpa_per_metre};
        }
    }
    text_append(page, "<figure>\n");
    graph_finish(&graph, page);
    text_append(page,
                "<figcaption>Loads through the storm%s. A load may have been greater on the way "
                "than at the end.</figcaption></figure>\n",
                findings->zones.count > ENTRY_VALUES ? ", for the first rows of the table" : "");
}

void page_append_zones(Text *page, const Findings *findings) {
    const Zones *zones = &findings->zones;
    if (zones->count == 0) {
        return;
    }
    double heaviest = least_scale;
    for (size_t index = 0; index < zones->count; index++) {
        heaviest = fmax(heaviest, zones->at[index].max_load_kpa);
    }
    html_begin_section(page, "Roofs and zones");
    text_append(page, "<table><thead><tr><th></th><th>Area<br>m²</th><th>Snow<br>kg</th>"
                      "<th>Mean depth<br>m</th><th>Peak depth<br>m</th><th>Mean load<br>kPa</th>"
                      "<th>Peak load<br>kPa</th><th></th></tr></thead><tbody>\n");
    for (size_t index = 0; index < zones->count && index < MOST_ROWS; index++) {
        append_zone(page, &zones->at[index], heaviest);
    }
    text_append(page, "</tbody></table>\n<p class=\"note\">At the end of the run. Areas and loads "
                      "are in plan; the bars show the mean and the peak load.");
    if (findings->map.map.is_section) {
        text_append(page, " Areas and masses are those of a strip one cell wide.");
    }
    if (zones->count > MOST_ROWS) {
        text_append(page, " summary.json has %zu more.", zones->count - MOST_ROWS);
    }
    text_append(page, "</p>\n");
    append_loads_through_time(page, findings);
    html_end_section(page);
}

typedef struct Item {
    const char *name;
    double kg;
} Item;

static double total_of(const Item *items, size_t count) {
    return count > 0 ? items->kg + total_of(items + 1, count - 1) : 0;
}

static void append_account(Text *page, const char *heading, const Item *items, size_t count) {
    const double total = total_of(items, count);
    html_append(page, "<table><thead><tr><th>{}</th><th>kg</th><th>%</th></tr></thead><tbody>\n",
                heading);
    for (const Item *item = items; item < items + count; item++) {
        html_append(page, "<tr><th>{}</th><td>{}</td><td>{}</td></tr>\n", item->name,
                    label_fixed(item->kg, 0).text,
                    label_fixed(total > 0 ? 100 * item->kg / total : 0, 1).text);
    }
    html_append(page,
                "</tbody><tfoot><tr><th>Total</th><td>{}</td><td></td></tr></tfoot></table>\n",
                label_fixed(total, 0).text);
}

void page_append_ledger(Text *page, const Findings *findings) {
    const flurry_ledger *ledger = &findings->outcome.ledger;
    const Item sources[] = {{"There at the start", ledger->initial_kg},
                            {"Fell from above", ledger->fallen_kg},
                            {"Blew in from upwind", ledger->blown_in_kg},
                            {"Added by brushes and emitters", ledger->painted_kg}};
    const Item places[] = {{"Lying on the site", ledger->settled_kg},
                           {"Still in the air", ledger->airborne_kg},
                           {"Left the site", ledger->left_kg}};
    html_begin_section(page, "The snow's ledger");
    text_append(page, "<div class=\"pair\">\n");
    append_account(page, "Where it came from", sources,
                   COUNT_OF(sources) - (ledger->painted_kg == 0));
    append_account(page, "Where it is", places, COUNT_OF(places));
    text_append(page, "</div>\n");
    html_end_section(page);
}
