#include "base/png_file.h"
#include "charts/html.h"
#include "charts/map.h"

#include <stdlib.h>

/* In the figure's units. */
enum { LEFT = 76, TOP = 26, RIGHT = 104, BOTTOM = 84, TALLEST = 720, LEAST_LEGEND = 200 };

/* More names than these would hide the map. */
enum { MOST_NAMED = 24 };

/* Along an image's longer side. */
enum { FULL_PIXELS = 1200, THUMBNAIL_PIXELS = 420 };

typedef struct Figure {
    Text *page;
    const Map *map;
    MapKey key;
    double scale; /* units a metre */
    double left;  /* of the plot */
    double width, height;
} Figure;

static void append_image(const Figure *figure, double most_pixels) {
    enum { MOST_ZOOM = 12 };
    const Footprint *footprint = &figure->map->footprint;
    const double zoom = most_pixels / max_int(footprint->width, footprint->height);
    const Canvas canvas = map_paint(figure->map, &figure->key, fmin(zoom, MOST_ZOOM));
    Text png = canvas.pixels ? png_encode((const uint8_t *)canvas.pixels, canvas.width,
                                          canvas.height, TOP_ROW_FIRST)
                             : (Text){.failed = true};
    text_append(figure->page,
                "<image width=\"%.1f\" height=\"%.1f\" preserveAspectRatio=\"none\" href=\"",
                figure->width, figure->height);
    html_append_png(figure->page, &png);
    text_append(figure->page, "\"/>\n");
    text_free(&png);
    free(canvas.pixels);
}

static Point point_of(const Figure *figure, Vec3 place) {
    return (Point){place.x * figure->scale, figure->height - place.y * figure->scale};
}

/* A probe is named at its start, and the rest in the middle of as much as the map has of them. */
static void append_name(const Figure *figure, const Mark *mark) {
    const size_t count = mark->kind == MARK_PROBE ? 1 : mark->count - (mark->kind == MARK_ZONE);
    Point at = {0, mark->kind == MARK_ZONE ? 4 : -7};
    for (size_t index = 0; index < count; index++) {
        const Point point = point_of(figure, mark->points[index]);
        at.x += clamp(point.x, 8, figure->width - 8) / (double)count;
        at.y += clamp(point.y, 22, figure->height - 8) / (double)count;
    }
    const char *anchor = at.x > 0.85 * figure->width                              ? "end"
                         : mark->kind == MARK_ZONE && at.x > 0.15 * figure->width ? "middle"
                                                                                  : "start";
    text_append(figure->page, "<text class=\"name\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">",
                at.x + (mark->kind == MARK_FENCE ? 6 : 0), at.y, anchor);
    html_append(figure->page, "{}</text>\n", mark->name);
}

static void append_marks(const Figure *figure, bool is_bare) {
    static const char *const classes[MARK_KIND_COUNT] = {"zone", "fence", "probe"};
    const Marks *marks = &figure->map->marks;
    for (const Mark *mark = marks->at; mark < marks->at + marks->count; mark++) {
        if (is_bare && mark->kind == MARK_PROBE) {
            continue;
        }
        text_append(figure->page, "<polyline class=\"%s\" points=\"", classes[mark->kind]);
        for (size_t index = 0; index < mark->count; index++) {
            const Point point = point_of(figure, mark->points[index]);
            text_append(figure->page, "%.1f,%.1f ", point.x, point.y);
        }
        text_append(figure->page, "\"/>\n");
        if (mark->kind == MARK_PROBE) {
            const Point start = point_of(figure, mark->points[0]);
            text_append(figure->page, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\"/>\n", start.x,
                        start.y);
        }
    }
    for (size_t index = 0; !is_bare && marks->count <= MOST_NAMED && index < marks->count;
         index++) {
        append_name(figure, &marks->at[index]);
    }
}

static void append_coordinates(const Figure *figure, int axis) {
    const double length = axis == AXIS_X ? figure->width : figure->height;
    const double start = map_start(figure->map, axis);
    const Axis ticks = axis_between(start, start + length / figure->scale, length / 70);
    for (int index = 0; index < axis_tick_count(&ticks); index++) {
        const double along = length * axis_share(&ticks, axis_tick(&ticks, index));
        const Point foot = {axis == AXIS_X ? along : 0,
                            figure->height - (axis == AXIS_X ? 0 : along)};
        text_append(figure->page,
                    "<path class=\"axis\" d=\"M%.1f %.1f%s\"/>"
                    "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n",
                    foot.x, foot.y, axis == AXIS_X ? "v5" : "h-5",
                    foot.x - (axis == AXIS_X ? 0 : 8), foot.y + (axis == AXIS_X ? 19 : 4),
                    axis == AXIS_X ? "middle" : "end", label_tick(axis_tick(&ticks, index)).text);
    }
}

static void append_legend(const Figure *figure) {
    enum { STOPS = 24 };
    const MapKey *key = &figure->key;
    const Axis *axis = &key->colours;
    const double height = clamp(figure->height, LEAST_LEGEND, 2 * LEAST_LEGEND);
    const size_t id = figure->page->length; /* which no other legend has */
    text_append(figure->page,
                "<g transform=\"translate(%.1f)\"><linearGradient id=\"key%zu\" x2=\"0\" y1=\"1\" "
                "y2=\"0\">",
                figure->width + 22, id);
    for (int stop = 0; stop <= STOPS; stop++) {
        const double share = (double)stop / STOPS;
        const Colour colour = map_colour(figure->map, key, lerp(axis->low, axis->high, share));
        text_append(figure->page, "<stop offset=\"%.4f\" stop-color=\"#%02x%02x%02x\"/>", share,
                    colour.red, colour.green, colour.blue);
    }
    text_append(figure->page,
                "</linearGradient>\n<rect class=\"bar\" width=\"14\" height=\"%.1f\" "
                "fill=\"url(#key%zu)\"/>"
                "<text class=\"title\" y=\"-12\">%s (%s)</text>\n",
                height, id, figure->map->is_difference ? "B − A" : "Depth", key->unit.name);
    const int count = axis_tick_count(axis);
    for (int index = 0; index < count; index++) {
        const double value = axis_tick(axis, index);
        const double y = height * (1 - axis_share(axis, value));
        const char *beyond = index + 1 == count ? "≥ " : index == 0 && value < 0 ? "≤ " : "";
        text_append(
            figure->page,
            "<path class=\"axis\" d=\"M14 %.1fh4\"/><text x=\"22\" y=\"%.1f\">%s%s</text>\n", y,
            y + 4, key->is_clipped ? beyond : "", label_tick(value * key->unit.per_metre).text);
    }
    text_append(figure->page, "</g>\n");
}

static void append_arrow(Text *page, double x, double bearing) {
    text_append(page,
                "<path class=\"arrow\" transform=\"translate(%.1f)rotate(%.1f)\" "
                "d=\"M0 -14l5 11h-4v17h-2v-17h-4z\"/>\n",
                x, bearing);
}

/* The scale bar, the wind and north. */
static void append_footer(const Figure *figure, double y) {
    Text *page = figure->page;
    const double metres = round_step(60 / figure->scale);
    const double length = metres * figure->scale;
    const double right = FIGURE_WIDTH - RIGHT;
    text_append(page,
                "<g transform=\"translate(0 %.1f)\">"
                "<rect class=\"bar\" x=\"%d\" y=\"-3\" width=\"%.1f\" height=\"6\" fill=\"none\"/>"
                "<rect class=\"arrow\" x=\"%d\" y=\"-3\" width=\"%.1f\" height=\"6\"/>"
                "<text x=\"%.1f\" y=\"4\">%s m</text>\n",
                y, LEFT, length, LEFT, length / 2, LEFT + length + 8, label_tick(metres).text);
    if (figure->map->wind_speed > 0) {
        text_append(page, "<text x=\"%.1f\" y=\"4\" text-anchor=\"end\">Wind, %.1f m/s</text>",
                    right - 36, figure->map->wind_speed);
        append_arrow(page, right - 14, map_wind_towards(figure->map));
    }
    append_arrow(page, right + 29, 0);
    text_append(page, "<text class=\"title\" x=\"%.1f\" y=\"4\">N</text></g>\n", right + 42);
}

void map_append_svg(Text *page, const Map *map) {
    const Footprint *footprint = &map->footprint;
    const double room = FIGURE_WIDTH - LEFT - RIGHT;
    const double zoom = fmin(room / footprint->width, (double)TALLEST / footprint->height);
    const Figure figure = {page,
                           map,
                           map_key(map),
                           zoom / footprint->cell,
                           LEFT + (room - zoom * footprint->width) / 2,
                           zoom * footprint->width,
                           zoom * footprint->height};
    const double bottom = TOP + fmax(figure.height, LEAST_LEGEND) + BOTTOM;
    text_append(page,
                "<svg viewBox=\"0 0 %d %.0f\" role=\"img\" aria-label=\"Map\">\n"
                "<g transform=\"translate(%.1f %d)\"><svg width=\"%.1f\" height=\"%.1f\">\n",
                FIGURE_WIDTH, bottom, figure.left, TOP, figure.width, figure.height);
    append_image(&figure, FULL_PIXELS);
    append_marks(&figure, false);
    text_append(
        page,
        "</svg><rect class=\"bar\" width=\"%.1f\" height=\"%.1f\" fill=\"none\"/>\n"
        "<text class=\"title\" x=\"-8\" y=\"-12\">%s (m)</text>"
        "<text class=\"title\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"middle\">%s (m)</text>\n",
        figure.width, figure.height, footprint->coordinate_system ? "Northing" : "y",
        figure.width / 2, figure.height + 38, footprint->coordinate_system ? "Easting" : "x");
    append_coordinates(&figure, AXIS_X);
    append_coordinates(&figure, AXIS_Y);
    append_legend(&figure);
    text_append(page, "</g>\n");
    append_footer(&figure, bottom - 18);
    text_append(page, "</svg>\n");
}

void map_append_thumbnail(Text *page, const Map *map, const Map *whole) {
    enum { ARROW_ROOM = 40 };
    const Footprint *frame = &whole->footprint;
    const Footprint *own = &map->footprint;
    const double scale = THUMBNAIL_WIDTH / (max_int(frame->width, frame->height) * frame->cell);
    const double height = fmax(scale * frame->height * frame->cell, ARROW_ROOM);
    const Figure figure = {.page = page,
                           .map = map,
                           .key = map_key(whole),
                           .scale = scale,
                           .width = scale * own->width * own->cell,
                           .height = scale * own->height * own->cell};
    const Vec3 corner = vec3_scale(footprint_place(frame, own->corner), scale);
    const Point top_left = {corner.x, height - corner.y - figure.height};
    text_append(page,
                "<svg viewBox=\"0 0 %d %.0f\" role=\"img\" aria-label=\"Small map\">\n"
                "<g transform=\"translate(%.1f %.1f)\"><svg width=\"%.1f\" height=\"%.1f\">\n",
                THUMBNAIL_WIDTH, height, top_left.x, top_left.y, figure.width, figure.height);
    append_image(&figure, THUMBNAIL_PIXELS);
    append_marks(&figure, true);
    text_append(page, "</svg><rect class=\"bar\" width=\"%.1f\" height=\"%.1f\" fill=\"none\"/>\n",
                figure.width, figure.height);
    if (map->wind_speed > 0) {
        text_append(page, "<g transform=\"translate(17 17)scale(.7)\"><circle class=\"disc\" "
                          "r=\"18\"/>");
        append_arrow(page, 0, map_wind_towards(map));
        text_append(page, "</g>");
    }
    text_append(page, "</g></svg>\n");
}
