#include "report/charts/relief.h"

#include "base/array.h"
#include "report/charts/paint.h"

#include <limits.h>
#include <stdlib.h>

static const Colour bare = {196, 182, 162};
static const Colour solid = {214, 214, 214};
static const Colour contour_ink = {92, 72, 48};
static const Colour edge_ink = {40, 44, 52};

/* In cells: a step of the surface that differs by this much from both its neighbours is an edge. */
static const double least_edge = 0.4;

static size_t nearest_column(const Map *map, int x, int y) {
    const Footprint *footprint = &map->footprint;
    return clamp_int(x, 0, footprint->width - 1) +
           (size_t)footprint->width * clamp_int(y, 0, footprint->height - 1);
}

/* Of the surface, in cells, from a column to the next along an axis. At a side it is that of the
 * last pair. */
static double rise(const Map *map, int x, int y, int axis) {
    const int dx = axis == AXIS_X;
    const int dy = axis == AXIS_Y;
    const int from_x = clamp_int(x, 0, map->footprint.width - 1 - dx);
    const int from_y = clamp_int(y, 0, map->footprint.height - 1 - dy);
    return (map->surface[nearest_column(map, from_x + dx, from_y + dy)] -
            map->surface[nearest_column(map, from_x, from_y)]) /
           map->footprint.cell;
}

/* Whether the surface breaks off between those two, as at the edge of a roof. `here` is their rise.
 */
static bool is_edge(const Map *map, int x, int y, int axis, double here) {
    if (!(fabs(here) > least_edge)) {
        return false;
    }
    const double before = rise(map, x - (axis == AXIS_X), y - (axis == AXIS_Y), axis);
    const double after = rise(map, x + (axis == AXIS_X), y + (axis == AXIS_Y), axis);
    return fabs(here - clamp(here, fmin(before, after), fmax(before, after))) > least_edge;
}

/* What is known at the centre of a column, and smoothed between them. */
typedef struct Spot {
    double value;
    double height;   /* in cells */
    double bareness; /* these two are from 0 to 1 */
    double solidity;
    double slope[2];
    bool ends[2]; /* there is an edge on the way to the next column */
} Spot;

static Spot spot_at(const Map *map, const MapKey *key, int x, int y) {
    const size_t column = nearest_column(map, x, y);
    if (map_is_upright(map)) {
        return (Spot){.value = map->values[column], .solidity = 1 - map->air_shares[column]};
    }
    const double dusting = fmin(1e-3, key->colours.high / 100);
    Spot spot = {.value = map->values[column],
                 .height = map->surface[column] / map->footprint.cell,
                 .bareness = !map->is_difference && !map->is_spread &&
                             map->quantity != QUANTITY_SPEED && map->values[column] < dusting};
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const int back_x = x - (axis == AXIS_X);
        const int back_y = y - (axis == AXIS_Y);
        const double behind = rise(map, back_x, back_y, axis);
        const double ahead = rise(map, x, y, axis);
        const bool begins = is_edge(map, back_x, back_y, axis, behind);
        spot.ends[axis] = is_edge(map, x, y, axis, ahead);
        const double sum = (begins ? 0 : behind) + (spot.ends[axis] ? 0 : ahead);
        spot.slope[axis] = isnan(sum) ? 0 : sum / (begins || spot.ends[axis] ? 1 : 2);
    }
    return spot;
}

/* Nothing is blended across an edge or a gap. */
static Spot blend(const Spot *from, const Spot *to, double share, int axis) {
    Spot spot = share < 0.5 ? *from : *to;
    if (!from->ends[axis] && !isnan(from->value + to->value)) {
        spot.value = lerp(from->value, to->value, share);
        spot.height = lerp(from->height, to->height, share);
        spot.slope[AXIS_X] = lerp(from->slope[AXIS_X], to->slope[AXIS_X], share);
        spot.slope[AXIS_Y] = lerp(from->slope[AXIS_Y], to->slope[AXIS_Y], share);
        spot.bareness = lerp(from->bareness, to->bareness, share);
        spot.solidity = lerp(from->solidity, to->solidity, share);
    } else {
        spot.height += spot.slope[axis] * (share < 0.5 ? share : share - 1);
    }
    return spot;
}

/* Beyond the map's sides the surface keeps its slope. */
static Spot spot_of_column(const Map *map, const MapKey *key, int x, int y) {
    const int nearest_x = clamp_int(x, 0, map->footprint.width - 1);
    const int nearest_y = clamp_int(y, 0, map->footprint.height - 1);
    Spot spot = spot_at(map, key, nearest_x, nearest_y);
    spot.height += spot.slope[AXIS_X] * (x - nearest_x) + spot.slope[AXIS_Y] * (y - nearest_y);
    return spot;
}

/* A spot for each of an image's `width` pixels, along a row of columns. */
static void blend_row(const Map *map, const MapKey *key, int y, double zoom, int width,
                      Spot *spots) {
    Spot to = {0};
    for (int pixel = 0, east = INT_MIN; pixel < width;) {
        double x = (pixel + 0.5) / zoom - 0.5;
        const int west = (int)floor(x);
        const Spot from = west == east ? to : spot_of_column(map, key, west, y);
        east = west + 1;
        to = spot_of_column(map, key, east, y);
        for (; pixel < width && x < west + 1; x = (++pixel + 0.5) / zoom - 0.5) {
            spots[pixel] = blend(&from, &to, x - west, AXIS_X);
        }
    }
}

/* Lit from the north-west, as maps are, and faintly, so that the colour still tells the value. */
static Colour colour_of(const Map *map, const MapKey *key, const Spot *spot, double zoom) {
    if (map_is_upright(map)) {
        return colour_mix(map_colour(map, key, spot->value), solid,
                          clamp((spot->solidity - 0.5) * fmax(zoom, 1) + 0.5, 0, 1));
    }
    const double *slope = spot->slope;
    const Colour plain = map_colour(map, key, spot->value);
    const Colour unlit =
        spot->bareness > 0 ? colour_mix(plain, bare, clamp(3 * spot->bareness - 1, 0, 1)) : plain;
    if (slope[AXIS_X] == 0 && slope[AXIS_Y] == 0) {
        return unlit;
    }
    const double steepness = sqrt(slope[AXIS_X] * slope[AXIS_X] + slope[AXIS_Y] * slope[AXIS_Y]);
    const double light = clamp(0.3 * (slope[AXIS_X] - slope[AXIS_Y]), -0.13, 0.13);
    const Colour lit =
        colour_mix(unlit, light > 0 ? (Colour){255, 255, 255} : (Colour){0}, fabs(light));
    if (key->contours == 0 || isnan(spot->height) || steepness < 1e-3) {
        return lit;
    }
    const double pixels_off =
        zoom * fabs(remainder(spot->height, key->contours / map->footprint.cell)) / steepness;
    return pixels_off < 1 ? colour_mix(lit, contour_ink, 0.55 * (1 - pixels_off)) : lit;
}

static void draw_edges(cairo_surface_t *image, const Map *map, double zoom) {
    const Footprint *footprint = &map->footprint;
    const int height = cairo_image_surface_get_height(image);
    cairo_t *cairo = cairo_create(image);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_SQUARE);
    for (int y = 0; y < footprint->height; y++) {
        for (int x = 0; x < footprint->width; x++) {
            const Point north_east = {(x + 1) * zoom, height - (y + 1) * zoom};
            if (is_edge(map, x, y, AXIS_X, rise(map, x, y, AXIS_X))) {
                path_line(cairo, north_east, (Point){north_east.x, north_east.y + zoom});
            }
            if (is_edge(map, x, y, AXIS_Y, rise(map, x, y, AXIS_Y))) {
                path_line(cairo, north_east, (Point){north_east.x - zoom, north_east.y});
            }
        }
        paint_stroke(cairo, edge_ink, 1.3);
    }
    cairo_destroy(cairo);
}

cairo_surface_t *relief_paint(const Map *map, const MapKey *key, double zoom) {
    const Footprint *footprint = &map->footprint;
    const int width = max_int(1, (int)lround(footprint->width * zoom));
    const int height = max_int(1, (int)lround(footprint->height * zoom));
    Spot *spots = array_new(2 * (size_t)width, sizeof *spots);
    cairo_surface_t *image = cairo_image_surface_create(
        spots ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_INVALID, width, height);
    uint32_t *pixel = (uint32_t *)cairo_image_surface_get_data(image);
    if (!spots || !pixel) {
        free(spots);
        return image;
    }
    Spot *below = spots;
    Spot *above = spots + width;
    for (int row = 0, blended = INT_MAX; row < height; row++) {
        const double y = (height - row - 0.5) / zoom - 0.5;
        const int south = (int)floor(y);
        if (south != blended) {
            Spot *spare = above;
            above = below;
            below = spare;
            if (south + 1 != blended) {
                blend_row(map, key, south + 1, zoom, width, above);
            }
            blend_row(map, key, south, zoom, width, below);
            blended = south;
        }
        for (int column = 0; column < width; column++) {
            const Spot spot = blend(&below[column], &above[column], y - south, AXIS_Y);
            const Colour colour = colour_of(map, key, &spot, zoom);
            *pixel++ = 0xFFU << 24 | colour.red << 16 | colour.green << 8 | colour.blue;
        }
    }
    cairo_surface_mark_dirty(image);
    if (map->surface) {
        draw_edges(image, map, zoom);
    }
    free(spots);
    return image;
}
