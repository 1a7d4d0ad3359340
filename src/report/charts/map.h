/* Drawing a map: its colours, its contours and its figures. */
#ifndef REPORT_CHARTS_MAP_H
#define REPORT_CHARTS_MAP_H

#include "base/colour.h"
#include "io/geotiff.h"
#include "report/charts/axis.h"
#include "results/folder/output_folder.h"
#include "results/map.h"

typedef struct QuantityStyle {
    const char *name, *short_name, *unit;
    const Colour *ramp;
} QuantityStyle;

const QuantityStyle *map_quantity(const Map *map);

/* How a map is to be read. */
typedef struct MapKey {
    Axis colours;
    bool is_clipped; /* a few values lie beyond them */
    Unit unit;
    double contours; /* m between them; 0 on a site that is mostly level */
} MapKey;

/* Of the values that there are. */
double map_mean(const Map *map);

MapKey map_key(const Map *map);
Colour map_colour(const Map *map, const MapKey *key, double value);

/* The colours that those are mixed from, evenly spread from the lowest value to the highest. */
enum { RAMP_COLOURS = 7 };
const Colour *map_ramp(const Map *map);
Colour colour_mix(Colour from, Colour to, double share);

/* The coordinate that is written at the low end of the x or the y axis: the world's, except that
 * a section at a bearing counts from its start. */
double map_start(const Map *map, int axis);

/* The bearing that the wind blows towards on the page, where up is 0. */
double map_wind_towards(const Map *map);

/* map_figure.c: as a picture with its title, axes, legend, scale bar, arrows and named marks. */
flurry_status map_write_png(const Map *map, const char *path, flurry_error *error);

/* Drafts that as STEM.png, and its values as STEM.tif. */
flurry_status map_draft_files(const Map *map, OutputFolder *folder, const char *stem,
                              flurry_error *error);

/* A map from above, or an upright plane, as a figure of a page, which gives it its title. */
void map_append_svg(Text *page, const Map *map);

/* Small and bare, to stand among others: in the frame and the colours of a map that covers it. */
void map_append_thumbnail(Text *page, const Map *map, const Map *whole);

#endif
