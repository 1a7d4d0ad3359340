#include "report/charts/flow_arrows.h"

/* In the figure's units. */
enum { SPACING = 24, LONGEST = 17, SHORTEST = 7, BARB = 3 };

/* Shares of the scale of colours: slower air gets no arrow, and faster air a dark one. */
static const double calm = 0.01;
static const double bright = 0.5;

static void path_arrow(cairo_t *cairo, Point centre, Point along, double length) {
    const Point tip = {centre.x + along.x * length / 2, centre.y + along.y * length / 2};
    const Point neck = {tip.x - BARB * along.x, tip.y - BARB * along.y};
    const Point across = {-0.6 * BARB * along.y, 0.6 * BARB * along.x};
    path_line(cairo, (Point){tip.x - along.x * length, tip.y - along.y * length}, tip);
    path_line(cairo, (Point){neck.x + across.x, neck.y + across.y}, tip);
    cairo_line_to(cairo, neck.x - across.x, neck.y - across.y);
}

/* `place` has shares of the map's width and height. */
static void add_arrow(cairo_t *cairo, const PlotArea *plot, const Map *map, const MapKey *key,
                      Point place, bool is_dark) {
    const Footprint *footprint = &map->footprint;
    const size_t pixel = (size_t)(place.x * footprint->width) +
                         (size_t)(place.y * footprint->height) * footprint->width;
    const Point flow = {map->flow[AXIS_X][pixel], map->flow[AXIS_Y][pixel]};
    const double speed = hypot(flow.x, flow.y);
    const double share = axis_share(&key->colours, speed);
    const bool is_on_bright = axis_share(&key->colours, map->values[pixel]) > bright;
    if (share > calm && is_on_bright == is_dark &&
        !(map_is_upright(map) && map->air_shares[pixel] < 0.9)) {
        path_arrow(cairo, plot_place(plot, (Point){place.x * plot->x.high, place.y * plot->y.high}),
                   (Point){flow.x / speed, -flow.y / speed},
                   lerp(SHORTEST, LONGEST, fmin(share, 1)));
    }
}

void flow_arrows_draw(cairo_t *cairo, const PlotArea *plot, const Map *map, const MapKey *key) {
    const int columns = (int)((plot->box.right - plot->box.left) / SPACING);
    const int rows = (int)((plot->box.bottom - plot->box.top) / SPACING);
    for (int is_dark = 0; is_dark < 2; is_dark++) {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                add_arrow(cairo, plot, map, key,
                          (Point){(column + 0.5) / columns, (row + 0.5) / rows}, is_dark);
            }
        }
        paint_stroke(cairo, is_dark ? (Colour){38, 74, 70} : (Colour){206, 222, 236}, 0.8);
    }
}
