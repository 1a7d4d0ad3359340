#include "report/charts/graph.h"

#include "base/array.h"
#include "report/charts/annotations.h"
#include "report/charts/drawing.h"

#include <stdlib.h>

/* In the figure's units. */
enum { LEFT = 52, TOP = 26, RIGHT = 22, TICKS_HEIGHT = 26, TITLE_HEIGHT = 18 };

static const Colour inks[] = {{31, 111, 178},
                              {217, 102, 43},
                              {42, 148, 113},
                              {141, 91, 176},
                              {201, 162, 39},
                              {91, 103, 118},
                              [INK_GROUND] = {141, 125, 102},
                              [INK_SNOW] = {52, 133, 189}};
static const Colour ground_fill = {217, 207, 191};
static const Colour snow_fill = {196, 226, 238};

Point *graph_add_curve(Graph *graph, const char *name, CurveStyle style, Ink ink, size_t count) {
    Point *points = graph->curve_count < MOST_CURVES ? array_new(count, sizeof *points) : NULL;
    if (points) {
        graph->curves[graph->curve_count++] = (Curve){name, style, ink, points, count};
    }
    graph->failed = graph->failed || !points;
    return points;
}

Vec3 *graph_add_mark(Graph *graph, MarkKind kind, const char *name, size_t count) {
    Marks *marks = &graph->marks;
    Vec3 *points = ARRAY_RESERVE(marks->at, graph->mark_capacity, marks->count + 1)
                       ? array_new(count, sizeof *points)
                       : NULL;
    if (points) {
        marks->at[marks->count++] = (Mark){kind, name, points, .count = count};
    }
    graph->failed = graph->failed || !points;
    return points;
}

double graph_set_time_axis(Graph *graph, double storm_seconds) {
    static const struct {
        double seconds, least; /* a run of fewer units than that takes the next */
        const char *title;
    } units[] = {{86400, 5, "Days from the start"},
                 {3600, 2, "Hours from the start"},
                 {60, 3, "Minutes from the start"},
                 {1, 0, "Seconds from the start"}};
    size_t unit = 0;
    while (storm_seconds < units[unit].least * units[unit].seconds) {
        unit++;
    }
    graph->x_title = units[unit].title;
    graph->is_in_hours = units[unit].seconds == 3600;
    return units[unit].seconds;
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

static PlotArea plot_of(const Graph *graph) {
    Point low = {INFINITY, graph->floats ? INFINITY : 0};
    Point high = {-INFINITY, graph->least_top};
    for (const Curve *curve = graph->curves; curve < graph->curves + graph->curve_count; curve++) {
        for (const Point *point = curve->points; point < curve->points + curve->count; point++) {
            low = (Point){fmin(low.x, point->x), fmin(low.y, point->y)};
            high = (Point){fmax(high.x, point->x), fmax(high.y, point->y)};
        }
    }
    /* A probe far above the curves would flatten them. */
    const double farthest = high.y + (high.y - low.y);
    for (const Mark *mark = graph->marks.at; mark < graph->marks.at + graph->marks.count; mark++) {
        for (const Vec3 *at = mark->points; at < mark->points + mark->count; at++) {
            if (mark->kind == MARK_FENCE || (mark->kind == MARK_PROBE && at->y < farthest)) {
                high.y = fmax(high.y, at->y);
            }
        }
    }
    const double margin = graph->floats ? (high.y - low.y) / 10 : 0;
    const double width = graph->width - LEFT - RIGHT;
    const double height = graph->height - TOP - TICKS_HEIGHT - (graph->x_title ? TITLE_HEIGHT : 0);
    const Axis x = graph->x_step > 0 ? (Axis){low.x, high.x, graph->x_step}
                                     : axis_between(low.x, high.x, width / 64);
    const Axis y = graph->is_compass ? (Axis){0, 360, 90}
                   : graph->floats   ? axis_between(low.y - margin, high.y + margin, height / 26)
                                     : axis_around(low.y, high.y, height / 26);
    double left = LEFT;
    for (int index = 0; index < axis_tick_count(&y); index++) {
        left = fmax(left, 10 + measure_text(label_tick(axis_tick(&y, index)).text, figure_font).x);
    }
    return (PlotArea){
        graph->is_in_hours ? axis_of_hours(x) : x, y, {left, TOP, LEFT + width, TOP + height}};
}

/* Of points that crowd into one unit of the width, only the lowest and the highest can be seen. */
static void path_points(cairo_t *cairo, const PlotArea *plot, const Point *points, size_t count,
                        bool as_dots) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        const double column = floor(plot_place(plot, points[first]).x);
        size_t low = first;
        size_t high = first;
        for (end = first + 1; end < count && floor(plot_place(plot, points[end]).x) == column;
             end++) {
            low = points[end].y < points[low].y ? end : low;
            high = points[end].y > points[high].y ? end : high;
        }
        for (size_t index = first; index < end; index++) {
            const Point at = plot_place(plot, points[index]);
            if (as_dots && (index == low || index == high)) {
                path_circle(cairo, at, 2.25);
            } else if (!as_dots && (index == low || index == high || index + 1 == end)) {
                cairo_line_to(cairo, at.x, at.y);
            }
        }
    }
}

/* A part of a curve that has no gap. */
static void draw_run(cairo_t *cairo, const PlotArea *plot, const Curve *curve, const Point *points,
                     size_t count) {
    const Colour ink = inks[curve->ink];
    const bool is_solid = curve->style == CURVE_SOLID;
    if (is_solid || curve->style == CURVE_AREA) {
        const double base = is_solid ? plot->y.low : clamp(0, plot->y.low, plot->y.high);
        const Point corners[] = {{points[count - 1].x, base}, {points[0].x, base}};
        path_points(cairo, plot, points, count, false);
        path_points(cairo, plot, corners, 2, false);
        paint_fill(cairo,
                   !is_solid                ? ink
                   : curve->ink == INK_SNOW ? snow_fill
                                            : ground_fill,
                   is_solid ? 1 : 0.16);
    }
    path_points(cairo, plot, points, count, false);
    paint_stroke(cairo, ink, 1.8);
    if (count == 1 || curve->style == CURVE_MARKED) {
        path_points(cairo, plot, points, count, true);
        paint_fill(cairo, ink, 1);
    }
}

static void draw_curve(cairo_t *cairo, const PlotArea *plot, const Curve *curve,
                       double longest_jump) {
    const Point *points = curve->points;
    for (size_t first = 0, end = 1; first < curve->count; first = end++) {
        while (end < curve->count && fabs(points[end].y - points[end - 1].y) < longest_jump) {
            end++;
        }
        if (isfinite(points[first].y)) {
            draw_run(cairo, plot, curve, points + first, end - first);
        }
    }
}

/* Zones are shaded, and ruled along the top. A probe that is out of sight keeps to the edge. */
static void draw_marks(cairo_t *cairo, const PlotArea *plot, Marks *marks) {
    for (Mark *mark = marks->at; mark < marks->at + marks->count; mark++) {
        Vec3 *ends = mark->points;
        for (Vec3 *at = ends; mark->kind == MARK_PROBE && at < ends + mark->count; at++) {
            at->y = clamp(at->y, plot->y.low, plot->y.high);
        }
        if (mark->kind == MARK_ZONE) {
            ends[0].y = ends[1].y = plot->y.high;
            const Point from = {clamp(ends[0].x, plot->x.low, plot->x.high), 0};
            const Point to = {clamp(ends[1].x, plot->x.low, plot->x.high), 0};
            path_box(cairo, (Rectangle){plot_place(plot, from).x, plot->box.top,
                                        plot_place(plot, to).x, plot->box.bottom});
            paint_fill(cairo, text_colour, 0.06);
        }
    }
    const Annotations names = annotations_place(plot, marks, plot->box);
    marks_draw(cairo, plot, marks, axis_colour);
    annotations_draw(cairo, &names);
}

/* Beside the title if it fits in one row there, else above it. Returns the height that this adds.
 */
static double draw_legend(cairo_t *cairo, const Graph *graph) {
    Swatch swatches[MOST_CURVES];
    size_t count = 0;
    for (const Curve *curve = graph->curves; curve < graph->curves + graph->curve_count; curve++) {
        swatches[count] = (Swatch){curve->name, inks[curve->ink]};
        count += curve->name != NULL;
    }
    const double title_end = LEFT + measure_text(graph->y_title, title_font).x + RIGHT;
    Rectangle box = {.left = title_end, .right = graph->width - RIGHT};
    const bool fits = legend_draw(NULL, swatches, count, box, ALIGN_RIGHT) < TOP;
    box.left = fits ? title_end : LEFT;
    const double height = legend_draw(cairo, swatches, count, box, ALIGN_RIGHT);
    return fits ? 0 : height;
}

void graph_draw(Graph *graph, Drawing *drawing) {
    cairo_t *cairo = drawing->cairo;
    const PlotArea plot = plot_of(graph);
    cairo_translate(cairo, 0, draw_legend(cairo, graph));
    paint_text(cairo, graph->y_title, (Point){plot.box.left, TOP - TITLE_RISE}, ALIGN_LEFT,
               title_font);
    plot_draw_y_axis(cairo, &plot, plot.box.right - plot.box.left, graph->is_compass);
    plot_draw_x_axis(cairo, &plot, graph->x_title);
    drawing_describe(drawing, graph->y_title);
    drawing_describe(drawing, graph->x_title);
    for (const Curve *curve = graph->curves; curve < graph->curves + graph->curve_count; curve++) {
        draw_curve(cairo, &plot, curve, graph->is_compass ? 180 : INFINITY);
        drawing_describe(drawing, curve->name);
        free(curve->points);
    }
    draw_marks(cairo, &plot, &graph->marks);
    drawing_describe_marks(drawing, &graph->marks);
    cairo_translate(cairo, 0, graph->height);
    drawing->failed = drawing->failed || graph->failed;
    marks_free(&graph->marks);
    *graph = (Graph){0};
}

void graph_finish(Graph *graph, Text *page) {
    Drawing drawing;
    drawing_begin_svg(&drawing, graph->width, graph->height + draw_legend(NULL, graph));
    graph_draw(graph, &drawing);
    drawing_end_svg(&drawing, page);
}
