#include "charts/section.h"

#include "charts/graph.h"
#include "charts/html.h"

enum { HEIGHT = 210 };

static void add_mark(Graph *graph, const Map *map, const Mark *mark) {
    Landmark span = {mark->name, {INFINITY, NAN}, {-INFINITY, NAN}};
    for (size_t index = 1; index < mark->count; index++) {
        Vec3 at;
        if (mark_crosses(mark, index, map->footprint.cell / 2, &at)) {
            const double x = map_start(map, AXIS_X) + at.x;
            span.from.x = fmin(span.from.x, x);
            span.to.x = fmax(span.to.x, x);
            if (mark->kind == MARK_FENCE) {
                graph_add_landmark(graph,
                                   (Landmark){mark->name, {x, at.z}, {x, at.z + mark->height}});
            }
        }
    }
    if (mark->kind == MARK_ZONE && span.from.x < span.to.x) {
        graph_add_landmark(graph, span);
    }
}

static void add_zones(Graph *graph, const Map *map) {
    for (size_t index = 0; index < map->marks.count; index++) {
        if (map->marks.at[index].kind == MARK_ZONE) {
            add_mark(graph, map, &map->marks.at[index]);
        }
    }
}

/* Adds `values`, and `lift` if there is one, along the section. */
static void fill(Point *points, const Map *map, const float *values, const float *lift) {
    for (int x = 0; points && x < map->footprint.width; x++) {
        points[x] = (Point){map_start(map, AXIS_X) + (x + 0.5) * map->footprint.cell,
                            (double)values[x] + (lift ? lift[x] : 0)};
    }
}

double section_top(const Map *map) {
    double top = -INFINITY;
    for (int x = 0; x < map->footprint.width; x++) {
        top = fmax(top, map->surface[x] + map->values[x]);
    }
    return top;
}

void section_append_ground(Text *page, const Map *map, const char *title, double top) {
    const size_t count = (size_t)map->footprint.width;
    Graph graph = {.y_title = title,
                   .width = FIGURE_WIDTH,
                   .height = HEIGHT,
                   .least_top = top,
                   .floats = true};
    fill(graph_add_curve(&graph, NULL, CURVE_SOLID, INK_SNOW, count), map, map->surface,
         map->values);
    fill(graph_add_curve(&graph, NULL, CURVE_SOLID, INK_GROUND, count), map, map->surface, NULL);
    for (size_t index = 0; index < map->marks.count; index++) {
        add_mark(&graph, map, &map->marks.at[index]);
    }
    graph_finish(&graph, page);
}

void section_append_values(Text *page, const Map *const *maps, const char *const *names,
                           size_t count) {
    const Map *first = maps[0];
    Graph graph = {.x_title =
                       first->footprint.along.x == 1 ? "x (m)" : "Distance along the section (m)",
                   .y_title = first->is_difference ? "B − A (m)" : "Snow depth (m)",
                   .width = FIGURE_WIDTH,
                   .height = HEIGHT,
                   .least_top = 0.01};
    for (size_t index = 0; index < count; index++) {
        const Ink ink = first->is_difference ? INK_PURPLE : (Ink)index;
        fill(graph_add_curve(&graph, names ? names[index] : NULL, CURVE_AREA, ink,
                             (size_t)first->footprint.width),
             first, maps[index]->values, NULL);
    }
    add_zones(&graph, first);
    graph_finish(&graph, page);
}

void section_append_thumbnail(Text *page, const Map *map, const Map *whole) {
    Graph graph = {.y_title = "Depth (m)",
                   .width = 1.5 * THUMBNAIL_WIDTH,
                   .height = 0.7 * HEIGHT,
                   .least_top = map_key(whole).colours.high};
    fill(graph_add_curve(&graph, NULL, CURVE_AREA, INK_BLUE, (size_t)map->footprint.width), map,
         map->values, NULL);
    add_zones(&graph, map);
    graph_finish(&graph, page);
}
