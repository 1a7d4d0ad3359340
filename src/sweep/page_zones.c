#include "report/charts/graph.h"
#include "report/charts/html.h"
#include "results/formatting.h"
#include "scene/json/json_members.h"
#include "sweep/aggregate.h"

#include <stdlib.h>

enum { MOST_ROWS = 200, MOST_GRAPHS = 6, MOST_TICKS = 9 };

static void append_row(Text *page, const Aggregate *aggregate, const char *name,
                       const json_t *zone) {
    const char *measure = worst_measure(zone);
    const size_t worst = worst_row(aggregate->rows, name, measure);
    const json_t *row = json_array_get(aggregate->rows, worst);
    html_append(page, "<tr><th>{}<small>{}</small></th>", name, json_text_at(zone, "kind"));
    if (!row) {
        html_append(page, "<td class=\"value absent\" colspan=\"6\">{}</td></tr>\n",
                    worst_absence(zone));
        return;
    }
    text_append(page, "<td class=\"value\">");
    case_append_link(page, &aggregate->sweep->cases[worst], aggregate->sweep->cases[worst].label);
    text_append(page, "</td>");
    static const char *const of_snow[] = {"peak_load_kpa", "peak_depth", "max_load_kpa",
                                          "mean_depth", NULL};
    static const char *const of_wind[] = {"mean_speed", "max_speed", "mean_speed_ratio",
                                          "max_speed_ratio", NULL};
    for (const char *const *figure = zone_is_of_wind(zone) ? of_wind : of_snow; *figure; figure++) {
        const double value = row_figure(row, name, *figure);
        html_append(page, string_equal(*figure, measure) ? "<td><b>{}</b></td>" : "<td>{}</td>",
                    isnan(value) ? "–" : label_fixed(value, 2).text);
    }
    const json_t *range = json_object_get(zone, measure);
    html_append(page, "<td>{} to {} {}</td></tr>\n",
                label_fixed(json_number_at(range, "least"), 2).text,
                label_fixed(json_number_at(range, "greatest"), 2).text,
                zone_is_of_wind(zone) ? "m/s"
                : zone_is_roof(zone)  ? "kPa"
                                      : "m");
}

static void append_table(Text *page, const Aggregate *aggregate) {
    const bool has_snow = aggregate_has_snow(aggregate);
    text_append(page,
                "<table class=\"cases\"><thead><tr><th></th><th class=\"value\">Worst case</th>%s"
                "<th>Over all<br>cases</th></tr></thead><tbody>\n",
                has_snow ? "<th>Peak load<br>kPa</th><th>Peak depth<br>m</th><th>Greatest load<br>"
                           "at the end, kPa</th><th>Mean depth<br>at the end, m</th>"
                         : "<th>Mean speed<br>m/s</th><th>Greatest<br>m/s</th><th>Mean, to the<br>"
                           "undisturbed</th><th>Greatest, to the<br>undisturbed</th>");
    size_t count = 0;
    const char *name;
    json_t *zone;
    json_object_foreach(aggregate->zones, name, zone) {
        if (++count <= MOST_ROWS) {
            append_row(page, aggregate, name, zone);
        }
    }
    text_append(
        page,
        "</tbody></table>\n<p class=\"note\">%s"
        "The worst case is chosen by the figure in bold, whose range is on the right.%s</p>\n",
        has_snow ? "A peak is the greatest at any place and time. " : "",
        count > MOST_ROWS ? " sweep.json has the rest." : "");
}

/* A zone's figure is drawn against one variation, with a curve for each choice of the others. */
typedef struct Slicing {
    const Aggregate *aggregate;
    size_t across; /* that variation */
    size_t points;
    size_t curves;
    size_t stride;
} Slicing;

/* Against the numbers that there are most of. It has no points if there are none to draw. */
static Slicing slicing_of(const Aggregate *aggregate) {
    const Sweep *sweep = aggregate->sweep;
    Slicing slicing = {.aggregate = aggregate};
    for (size_t index = 0; index < sweep->variation_count; index++) {
        const Variation *variation = &sweep->variations[index];
        if (variation_is_numeric(variation) && variation->count > slicing.points &&
            variation->count > 1) {
            slicing = (Slicing){aggregate, index, variation->count, sweep->count / variation->count,
                                cases_stride(sweep, index)};
        }
    }
    return slicing;
}

static size_t case_at(const Slicing *slicing, size_t curve, size_t point) {
    return (curve / slicing->stride * slicing->points + point) * slicing->stride +
           curve % slicing->stride;
}

static double x_at(const Slicing *slicing, size_t point) {
    return json_number_value(
        slicing->aggregate->sweep->variations[slicing->across].choices[point].value);
}

/* That of the values, if they are a few multiples of it; else 0. */
static double tick_step(const Slicing *slicing) {
    double step = INFINITY;
    double span = 0;
    for (size_t point = 1; point < slicing->points; point++) {
        step = fmin(step, fabs(x_at(slicing, point) - x_at(slicing, point - 1)));
        span += fabs(x_at(slicing, point) - x_at(slicing, point - 1));
    }
    for (size_t point = 0; point < slicing->points; point++) {
        if (fabs(remainder(x_at(slicing, point), step)) > 1e-6 * step) {
            return 0;
        }
    }
    return span < MOST_TICKS * step ? step : 0;
}

static int compare_points(const void *a, const void *b) {
    return (((const Point *)a)->x > ((const Point *)b)->x) -
           (((const Point *)a)->x < ((const Point *)b)->x);
}

/* The greatest of the curves from `first` to before `end` or, with fmin, the least. */
static void fill(Point *points, const Slicing *slicing, const char *zone, size_t first, size_t end,
                 double (*choose)(double, double)) {
    const Aggregate *aggregate = slicing->aggregate;
    const char *measure = worst_measure(json_object_get(aggregate->zones, zone));
    for (size_t point = 0; points && point < slicing->points; point++) {
        points[point] = (Point){x_at(slicing, point), NAN};
        for (size_t curve = first; curve < end; curve++) {
            const json_t *row = json_array_get(aggregate->rows, case_at(slicing, curve, point));
            points[point].y = choose(points[point].y, row_figure(row, zone, measure));
        }
    }
    if (points) {
        qsort(points, slicing->points, sizeof *points, compare_points);
    }
}

static void name_curve(Text *name, const Slicing *slicing, size_t curve) {
    const Sweep *sweep = slicing->aggregate->sweep;
    for (size_t index = 0; index < sweep->variation_count; index++) {
        if (index != slicing->across && sweep->variations[index].count > 1) {
            text_append(name, "%s%s=%s", name->length ? ", " : "", sweep->variations[index].path,
                        choice_text(case_choice(sweep, case_at(slicing, curve, 0), index)));
        }
    }
}

static bool has_finished_case(const Slicing *slicing, size_t curve) {
    bool has = false;
    for (size_t point = 0; point < slicing->points; point++) {
        has = has || slicing->aggregate->sweep->cases[case_at(slicing, curve, point)].case_status ==
                         CASE_STATUS_FINISHED;
    }
    return has;
}

static void append_graph(Text *page, const Slicing *slicing, const char *name, double width) {
    const Aggregate *aggregate = slicing->aggregate;
    Graph graph = {.x_title = aggregate->sweep->variations[slicing->across].path,
                   .y_title = worst_measure_title(json_object_get(aggregate->zones, name)),
                   .width = width,
                   .height = 210,
                   .least_top = 0.01,
                   .x_step = tick_step(slicing)};
    Text names[MOST_CURVES] = {0};
    if (slicing->curves > MOST_CURVES) {
        fill(graph_add_curve(&graph, "Worst case", CURVE_MARKED, INK_ORANGE, slicing->points),
             slicing, name, 0, slicing->curves, fmax);
        fill(graph_add_curve(&graph, "Best case", CURVE_MARKED, INK_BLUE, slicing->points), slicing,
             name, 0, slicing->curves, fmin);
    }
    for (size_t curve = 0; slicing->curves <= MOST_CURVES && curve < slicing->curves; curve++) {
        if (!has_finished_case(slicing, curve)) {
            continue;
        }
        name_curve(&names[curve], slicing, curve);
        fill(graph_add_curve(&graph, names[curve].data, CURVE_MARKED, (Ink)curve, slicing->points),
             slicing, name, curve, curve + 1, fmax);
    }
    html_append(page, "<figure><h3>{}</h3>\n", name);
    graph_finish(&graph, page);
    text_append(page, "</figure>\n");
    for (size_t curve = 0; curve < MOST_CURVES; curve++) {
        text_free(&names[curve]);
    }
}

static void append_graphs(Text *page, const Aggregate *aggregate) {
    const Slicing slicing = slicing_of(aggregate);
    const char *names[MOST_GRAPHS];
    size_t count = 0;
    const char *name;
    json_t *zone;
    json_object_foreach(aggregate->zones, name, zone) {
        if (slicing.points && count < MOST_GRAPHS &&
            json_is_string(json_object_get(zone, "worst_case"))) {
            names[count++] = name;
        }
    }
    text_append(page, "<div class=\"%s\">\n", count > 1 ? "pair graphs" : "graphs");
    for (size_t index = 0; index < count; index++) {
        append_graph(page, &slicing, names[index], count > 1 ? 0.48 * FIGURE_WIDTH : FIGURE_WIDTH);
    }
    text_append(page, "</div>\n");
}

void page_append_worst(Text *page, const Aggregate *aggregate) {
    if (json_object_size(aggregate->zones) > 0) {
        html_begin_section(page, aggregate_has_snow(aggregate)
                                     ? "The worst case of each roof and zone"
                                     : "The windiest case of each zone");
        append_table(page, aggregate);
        append_graphs(page, aggregate);
        html_end_section(page);
    }
}
