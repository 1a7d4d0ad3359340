#include "base/png_file.h"
#include "charts/lettering.h"
#include "charts/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. */
enum {
    LONGEST_SIDE = 960,
    LEAST_HEIGHT = 300,
    LEAST_WIDTH = 420,
    SECTION_HEIGHT = 200,
    SECTION_GAP = 36,
    LEFT = 120,
    TOP = 70,
    RIGHT = 170,
    BOTTOM = 120,
    LETTERS = 13
};

static const Colour ink = {40, 44, 52};
static const Colour earth = {196, 182, 162};
static const Pen mark_pens[MARK_KIND_COUNT] = {
    [MARK_ZONE] = {{194, 87, 27}, 1.5}, [MARK_FENCE] = {{20, 22, 26}, 3}};

typedef struct Chart {
    Canvas canvas;
    const Map *map;
    MapKey key;
    double zoom; /* pixels a cell */
    Point low;   /* the plot's bottom left */
    Point high;  /* and its top right */
} Chart;

static void write_label(Chart *chart, Point at, Alignment alignment, const char *before,
                        double number, const char *unit) {
    char text[2 * sizeof(Label)];
    snprintf(text, sizeof text, "%s%s%s%s", before, label_tick(number).text, *unit ? " " : "",
             unit);
    lettering_write(&chart->canvas, text, at, alignment, LETTERS, ink);
}

/* Along the side of a plot that starts at `from`, with `along` pointing to its other end. */
static void draw_ticks(Chart *chart, const Axis *axis, Point from, Point along, const char *unit) {
    const Point out = along.x > 0 ? (Point){0, 1} : (Point){-1, 0};
    for (int index = 0; index < axis_tick_count(axis); index++) {
        const double share = axis_share(axis, axis_tick(axis, index));
        const Point foot = {from.x + share * along.x, from.y + share * along.y};
        canvas_line(&chart->canvas, foot, (Point){foot.x + 6 * out.x, foot.y + 6 * out.y},
                    (Pen){ink, 1});
        write_label(chart, (Point){foot.x + 12 * out.x, foot.y + 20 * out.y},
                    along.x > 0 ? ALIGN_CENTRE : ALIGN_RIGHT, "", axis_tick(axis, index), unit);
    }
}

static void draw_coordinates(Chart *chart, int axis) {
    const Point along = axis == AXIS_X ? (Point){chart->high.x - chart->low.x, 0}
                                       : (Point){0, chart->high.y - chart->low.y};
    const double pixels = along.x - along.y;
    const double start = map_start(chart->map, axis);
    const Axis ticks = axis_between(
        start, start + pixels / chart->zoom * chart->map->footprint.cell, pixels / 110);
    draw_ticks(chart, &ticks, chart->low, along, "");
}

static void draw_marks(Canvas *plot, const Marks *marks, double pixels_a_metre) {
    for (const Mark *mark = marks->at; mark < marks->at + marks->count; mark++) {
        for (size_t index = 1; mark->kind != MARK_PROBE && index < mark->count; index++) {
            const Vec3 from = vec3_scale(mark->points[index - 1], pixels_a_metre);
            const Vec3 to = vec3_scale(mark->points[index], pixels_a_metre);
            canvas_line(plot, (Point){from.x, plot->height - from.y},
                        (Point){to.x, plot->height - to.y}, mark_pens[mark->kind]);
        }
    }
}

static bool draw_plan(Chart *chart) {
    Canvas plot = map_paint(chart->map, &chart->key, chart->zoom);
    if (!plot.pixels) {
        return false;
    }
    draw_marks(&plot, &chart->map->marks, chart->zoom / chart->map->footprint.cell);
    for (size_t row = 0; row < (size_t)plot.height; row++) {
        memcpy(&chart->canvas.pixels[(TOP + row) * chart->canvas.width + LEFT],
               &plot.pixels[row * plot.width], plot.width * sizeof(Colour));
    }
    free(plot.pixels);
    draw_coordinates(chart, AXIS_Y);
    return true;
}

/* Between two values of an axis that runs from `low` up to `high`, over a column. */
static void draw_bar(Chart *chart, int x, const Axis *axis, Point low_high, Point values,
                     Colour colour) {
    const double from = lerp(low_high.x, low_high.y, axis_share(axis, values.x));
    const double to = lerp(low_high.x, low_high.y, axis_share(axis, values.y));
    if (!isnan(from + to)) {
        canvas_fill(&chart->canvas, (Point){LEFT + x * chart->zoom, fmin(from, to)},
                    (Point){LEFT + (x + 1) * chart->zoom, fmax(from, to)}, colour);
    }
}

/* The ground with its snow, above the plot of the values. Heights are stretched to fill it. */
static void draw_ground(Chart *chart) {
    const Map *map = chart->map;
    double low = INFINITY;
    double high = -INFINITY;
    for (int x = 0; x < map->footprint.width; x++) {
        low = fmin(low, map->surface[x]);
        high = fmax(high, map->surface[x] + (map->is_difference ? 0 : map->values[x]));
    }
    const double margin = fmax(high - low, map->footprint.cell) / 8;
    const Axis heights = axis_between(low - margin, high + margin, 5);
    const Point rows = {TOP + SECTION_HEIGHT, TOP};
    const Colour snow = map_colour(map, &chart->key, 0.4 * chart->key.colours.high);
    for (int x = 0; x < map->footprint.width; x++) {
        const double ground = map->surface[x];
        draw_bar(chart, x, &heights, rows, (Point){heights.low, ground}, earth);
        if (!map->is_difference) {
            draw_bar(chart, x, &heights, rows, (Point){ground, ground + map->values[x]}, snow);
        }
    }
    draw_ticks(chart, &heights, (Point){LEFT, rows.x}, (Point){0, -SECTION_HEIGHT}, "m");
    canvas_frame(&chart->canvas, (Point){LEFT, TOP}, (Point){chart->high.x, rows.x}, (Pen){ink, 1});
}

static void draw_section(Chart *chart) {
    const Map *map = chart->map;
    draw_ground(chart);
    for (int x = 0; x < map->footprint.width; x++) {
        draw_bar(chart, x, &chart->key.colours, (Point){chart->low.y, chart->high.y},
                 (Point){0, map->values[x]}, map_colour(map, &chart->key, map->values[x]));
    }
    const double zero = lerp(chart->low.y, chart->high.y, axis_share(&chart->key.colours, 0));
    canvas_line(&chart->canvas, (Point){LEFT, zero}, (Point){chart->high.x, zero}, (Pen){ink, 1});
}

static void draw_legend(Chart *chart) {
    const MapKey *key = &chart->key;
    const Axis *axis = &key->colours;
    const double left = chart->canvas.width - RIGHT + 30;
    const double top = chart->high.y;
    const double bottom = chart->canvas.height - BOTTOM;
    for (int y = (int)top; y < bottom; y++) {
        const double value = lerp(axis->low, axis->high, (bottom - y) / (bottom - top));
        canvas_fill(&chart->canvas, (Point){left, y}, (Point){left + 22, y + 1},
                    map_colour(chart->map, key, value));
    }
    canvas_frame(&chart->canvas, (Point){left, top}, (Point){left + 22, bottom}, (Pen){ink, 1});
    for (int index = 0; index < axis_tick_count(axis); index++) {
        const double value = axis_tick(axis, index);
        const double y = lerp(bottom, top, axis_share(axis, value));
        char unit[8];
        snprintf(unit, sizeof unit, "%s%s", key->unit.name,
                 key->is_clipped && index + 1 == axis_tick_count(axis) ? " +" : "");
        canvas_line(&chart->canvas, (Point){left + 22, y}, (Point){left + 28, y}, (Pen){ink, 1});
        write_label(chart, (Point){left + 34, y}, ALIGN_LEFT, "", value * key->unit.per_metre,
                    unit);
    }
}

static void draw_arrow(Chart *chart, Point centre, double bearing) {
    const Pen pen = {ink, 2};
    const Point tip = {centre.x + 17 * sin_degrees(bearing), centre.y - 17 * cos_degrees(bearing)};
    const double turns[] = {0, -25, 25};
    for (int stroke = 0; stroke < 3; stroke++) {
        const double length = stroke == 0 ? 34 : 12;
        const double angle = bearing + turns[stroke];
        const Point tail = {tip.x - length * sin_degrees(angle),
                            tip.y + length * cos_degrees(angle)};
        canvas_line(&chart->canvas, tail, tip, pen);
    }
}

/* The scale bar, the wind and north. */
static void draw_footer(Chart *chart) {
    const Map *map = chart->map;
    const double y = chart->canvas.height - 42;
    const double right = chart->canvas.width - RIGHT;
    const double metres = round_step(60 / chart->zoom * map->footprint.cell);
    const double end = LEFT + metres / map->footprint.cell * chart->zoom;
    canvas_fill(&chart->canvas, (Point){LEFT, y - 3}, (Point){(LEFT + end) / 2, y + 3}, ink);
    canvas_frame(&chart->canvas, (Point){LEFT, y - 3}, (Point){end, y + 3}, (Pen){ink, 1});
    write_label(chart, (Point){end + 10, y}, ALIGN_LEFT, "", metres, "m");
    if (map->wind_speed > 0) {
        draw_arrow(chart, (Point){right - 17, y}, map_wind_towards(map));
        write_label(chart, (Point){right - 44, y}, ALIGN_RIGHT, "wind ",
                    round(10 * map->wind_speed) / 10, "m/s");
    }
    if (!map->is_section) {
        draw_arrow(chart, (Point){right + 41, y}, 0);
        lettering_write(&chart->canvas, "N", (Point){right + 56, y}, ALIGN_LEFT, 16, ink);
    }
}

static const char *title_of(const Map *map) {
    return map->title ? map->title : "Snow depth";
}

static void draw_heading(Chart *chart) {
    lettering_write(&chart->canvas, title_of(chart->map), (Point){LEFT, TOP / 2.0}, ALIGN_LEFT, 20,
                    ink);
    if (chart->key.contours > 0) {
        write_label(chart, (Point){chart->canvas.width - RIGHT, TOP / 2.0 + 3}, ALIGN_RIGHT,
                    "contours ", chart->key.contours, "m");
    }
}

static void lay_out(Chart *chart) {
    const Footprint *footprint = &chart->map->footprint;
    const bool is_section = chart->map->is_section;
    chart->zoom = (double)LONGEST_SIDE / max_int(footprint->width, footprint->height);
    chart->zoom = chart->zoom > 8 ? floor(chart->zoom) : chart->zoom;
    const double width = fmax(1, round(footprint->width * chart->zoom));
    const double height =
        is_section ? LEAST_HEIGHT : fmax(1, round(footprint->height * chart->zoom));
    const int top = is_section ? TOP + SECTION_HEIGHT + SECTION_GAP : TOP;
    chart->low = (Point){LEFT, top + height};
    chart->high = (Point){LEFT + width, top};
    chart->canvas = canvas_make(LEFT + (int)fmax(width, LEAST_WIDTH) + RIGHT,
                                top + (int)fmax(height, LEAST_HEIGHT) + BOTTOM);
}

static flurry_status draw(Chart *chart, flurry_error *error) {
    if (!chart->canvas.pixels || (!chart->map->is_section && !draw_plan(chart))) {
        return FAIL_MEMORY(error);
    }
    if (chart->map->is_section) {
        draw_section(chart);
    }
    draw_heading(chart);
    draw_coordinates(chart, AXIS_X);
    canvas_frame(&chart->canvas, (Point){chart->low.x, chart->high.y},
                 (Point){chart->high.x, chart->low.y}, (Pen){ink, 1});
    draw_legend(chart);
    draw_footer(chart);
    return FLURRY_OK;
}

flurry_status map_write_png(const Map *map, const char *path, flurry_error *error) {
    Chart chart = {.map = map, .key = map_key(map)};
    lay_out(&chart);
    const Canvas *canvas = &chart.canvas;
    flurry_status status = draw(&chart, error);
    status = status ? status
                    : png_file_write(path, (const uint8_t *)canvas->pixels, canvas->width,
                                     canvas->height, TOP_ROW_FIRST, error);
    free(canvas->pixels);
    return status;
}

flurry_status map_write_files(const Map *map, const char *folder, const char *name,
                              flurry_error *error) {
    char *picture = string_format("%s/%s.png", folder, name);
    char *raster = string_format("%s/%s.tif", folder, name);
    flurry_status status =
        picture && raster ? map_write_png(map, picture, error) : FAIL_MEMORY(error);
    status = status ? status
                    : geotiff_write(raster, &map->footprint,
                                    &(Band){title_of(map), "m", map->values}, error);
    free(raster);
    free(picture);
    return status;
}
