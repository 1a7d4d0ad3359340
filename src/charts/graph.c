#include "charts/graph.h"

#include "base/array.h"
#include "charts/html.h"

#include <stdlib.h>

/* In the figure's units. */
enum { LEFT = 52, TOP = 26, RIGHT = 22, TICKS_HEIGHT = 26, TITLE_HEIGHT = 18 };

typedef struct Frame {
    Text *page;
    Axis x, y;
    double width, height;
} Frame;

Point *graph_add_curve(Graph *graph, const char *name, CurveStyle style, Ink ink, size_t count) {
    Point *points = graph->curve_count < MOST_CURVES ? array_new(count, sizeof *points) : NULL;
    if (points) {
        graph->curves[graph->curve_count++] = (Curve){name, style, ink, points, count};
    }
    graph->failed = graph->failed || !points;
    return points;
}

void graph_add_landmark(Graph *graph, Landmark landmark) {
    if (ARRAY_RESERVE(graph->landmarks, graph->landmark_capacity, graph->landmark_count + 1)) {
        graph->landmarks[graph->landmark_count++] = landmark;
    } else {
        graph->failed = true;
    }
}

/* Hours are counted in parts of a day. */
static Axis axis_of_hours(Axis axis) {
    static const double steps[] = {1, 2, 3, 6, 12, 24};
    const double least = (axis.high - axis.low) / 10;
    for (size_t index = 0; least > 0.5 && index < COUNT_OF(steps); index++) {
        if (steps[index] >= least) {
            return (Axis){axis.low, axis.high, steps[index]};
        }
    }
    return axis;
}

static Frame frame_of(const Graph *graph, Text *page) {
    Point low = {INFINITY, graph->floats ? INFINITY : 0};
    Point high = {-INFINITY, graph->least_top};
    for (const Curve *curve = graph->curves; curve < graph->curves + graph->curve_count; curve++) {
        for (const Point *point = curve->points; point < curve->points + curve->count; point++) {
            low = (Point){fmin(low.x, point->x), fmin(low.y, point->y)};
            high = (Point){fmax(high.x, point->x), fmax(high.y, point->y)};
        }
    }
    for (size_t index = 0; index < graph->landmark_count; index++) {
        high.y = fmax(high.y, graph->landmarks[index].to.y);
    }
    const double margin = graph->floats ? (high.y - low.y) / 10 : 0;
    const double width = graph->width - LEFT - RIGHT;
    const double height = graph->height - TOP - TICKS_HEIGHT - (graph->x_title ? TITLE_HEIGHT : 0);
    const Axis x = graph->x_step > 0 ? (Axis){low.x, high.x, graph->x_step}
                                     : axis_between(low.x, high.x, width / 64);
    const Axis y = graph->is_compass ? (Axis){0, 360, 90}
                   : graph->floats   ? axis_between(low.y - margin, high.y + margin, height / 26)
                                     : axis_around(low.y, high.y, height / 26);
    return (Frame){page, graph->is_in_hours ? axis_of_hours(x) : x, y, width, height};
}

static Point place(const Frame *frame, Point value) {
    return (Point){frame->width * axis_share(&frame->x, value.x),
                   frame->height * (1 - axis_share(&frame->y, value.y))};
}

static void append_axes(const Frame *frame, const Graph *graph) {
    static const char *const compass[] = {"N", "E", "S", "W", "N"};
    for (int index = 0; index < axis_tick_count(&frame->y); index++) {
        const double value = axis_tick(&frame->y, index);
        const double y = place(frame, (Point){0, value}).y;
        text_append(frame->page,
                    "<path class=\"%s\" d=\"M0 %.1fh%.0f\"/>"
                    "<text x=\"-8\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n",
                    value == 0 ? "axis" : "grid", y, frame->width, y + 4,
                    graph->is_compass ? compass[index] : label_tick(value).text);
    }
    for (int index = 0; index < axis_tick_count(&frame->x); index++) {
        const double value = axis_tick(&frame->x, index);
        const double x = place(frame, (Point){value, 0}).x;
        text_append(frame->page,
                    "<path class=\"axis\" d=\"M%.1f %.0fv5\"/>"
                    "<text x=\"%.1f\" y=\"%.0f\" text-anchor=\"middle\">%s</text>\n",
                    x, frame->height, x, frame->height + 19, label_tick(value).text);
    }
    text_append(frame->page, "<path class=\"axis\" d=\"M0 %.0fh%.0f\"/>\n", frame->height,
                frame->width);
    html_append(frame->page, "<text class=\"title\" y=\"-12\">{}</text>\n", graph->y_title);
    if (graph->x_title) {
        text_append(frame->page,
                    "<text class=\"title\" x=\"%.0f\" y=\"%.0f\" text-anchor=\"middle\">",
                    frame->width / 2, frame->height + 38);
        html_append(frame->page, "{}</text>\n", graph->x_title);
    }
}

/* Of points that crowd into one unit of the width, only the lowest and the highest can be seen. */
static void append_points(const Frame *frame, const Point *points, size_t count, const char *before,
                          const char *after) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        const double column = floor(place(frame, points[first]).x);
        size_t low = first;
        size_t high = first;
        for (end = first + 1; end < count && floor(place(frame, points[end]).x) == column; end++) {
            low = points[end].y < points[low].y ? end : low;
            high = points[end].y > points[high].y ? end : high;
        }
        for (size_t index = first; index < end; index++) {
            if (index == low || index == high || index + 1 == end) {
                const Point at = place(frame, points[index]);
                text_append(frame->page, "%s%.1f %.1f%s", before, at.x, at.y, after);
            }
        }
    }
}

/* A part of a curve that has no gap. */
static void append_run(const Frame *frame, const Curve *curve, const Point *points, size_t count) {
    Text *page = frame->page;
    if (count > 1 && (curve->style == CURVE_AREA || curve->style == CURVE_SOLID)) {
        const double base =
            curve->style == CURVE_SOLID ? frame->y.low : clamp(0, frame->y.low, frame->y.high);
        const Point start = place(frame, (Point){points[0].x, base});
        text_append(page, "<path class=\"%s ink%d\" d=\"M%.1f %.1f",
                    curve->style == CURVE_SOLID ? "solid" : "area", curve->ink, start.x, start.y);
        append_points(frame, points, count, " ", "");
        text_append(page, "V%.1fz\"/>\n", start.y);
    }
    if (count > 1) {
        text_append(page, "<path class=\"line ink%d\" d=\"M", curve->ink);
        append_points(frame, points, count, " ", "");
        text_append(page, "\"/>\n");
    }
    if (count == 1 || curve->style == CURVE_MARKED) {
        text_append(page, "<path class=\"dots ink%d\" d=\"", curve->ink);
        append_points(frame, points, count, "M", "h0");
        text_append(page, "\"/>\n");
    }
}

static void append_curve(const Frame *frame, const Curve *curve, double longest_jump) {
    const Point *points = curve->points;
    for (size_t first = 0, end = 1; first < curve->count; first = end++) {
        while (end < curve->count && fabs(points[end].y - points[end - 1].y) < longest_jump) {
            end++;
        }
        if (isfinite(points[first].y)) {
            append_run(frame, curve, points + first, end - first);
        }
    }
}

static void append_landmark(const Frame *frame, const Landmark *landmark, bool is_named) {
    const Point from = place(frame, landmark->from);
    const Point to = place(frame, landmark->to);
    const double left = fmax(from.x, 0);
    const double right = fmin(to.x, frame->width);
    if (left > right) {
        return;
    }
    if (from.x == to.x) {
        text_append(frame->page, "<path class=\"fence\" d=\"M%.1f %.1fV%.1f\"/>", left,
                    fmin(from.y, frame->height), to.y);
    } else {
        text_append(frame->page, "<rect class=\"span\" x=\"%.1f\" width=\"%.1f\" height=\"%.0f\"/>",
                    left, right - left, frame->height);
    }
    if (is_named) {
        text_append(frame->page,
                    "<text class=\"name\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">",
                    (left + right) / 2, from.x == to.x ? to.y - 5 : 13);
        html_append(frame->page, "{}</text>\n", landmark->name);
    }
}

static void append_legend(const Graph *graph, Text *page) {
    text_append(page, "<p class=\"legend\">");
    for (const Curve *curve = graph->curves; curve < graph->curves + graph->curve_count; curve++) {
        if (curve->name) {
            text_append(page, "<span><i class=\"ink%d\"></i>", curve->ink);
            html_append(page, "{}</span>", curve->name);
        }
    }
    text_append(page, "</p>\n");
}

void graph_finish(Graph *graph, Text *page) {
    enum { MOST_NAMED = 10 };
    const Frame frame = frame_of(graph, page);
    text_append(page, "<div class=\"graph\">");
    append_legend(graph, page);
    text_append(page, "<svg viewBox=\"0 0 %.0f %.0f\" role=\"img\" ", graph->width, graph->height);
    html_append(page, "aria-label=\"{}\">\n", graph->y_title);
    text_append(page, "<g transform=\"translate(%d %d)\">\n", LEFT, TOP);
    append_axes(&frame, graph);
    for (size_t index = 0; index < graph->curve_count; index++) {
        append_curve(&frame, &graph->curves[index], graph->is_compass ? 180 : INFINITY);
        free(graph->curves[index].points);
    }
    for (size_t index = 0; index < graph->landmark_count; index++) {
        append_landmark(&frame, &graph->landmarks[index], graph->landmark_count <= MOST_NAMED);
    }
    text_append(page, "</g></svg></div>\n");
    free(graph->landmarks);
    page->failed = page->failed || graph->failed;
    *graph = (Graph){0};
}
