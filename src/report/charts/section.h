/* 2D maps as graphs. */
#ifndef REPORT_CHARTS_SECTION_H
#define REPORT_CHARTS_SECTION_H

#include "report/charts/map.h"

/* The ground with the snow on it, the fences and zones that the plane cuts, and the probes. */
void section_append_ground(Text *page, const Map *map, const char *title, double top);

/* The height of the highest snow, for `top` above; sections that share it share their scale. */
double section_top(const Map *map);

/* The values of one map, or of several along one line. `names` is NULL for one. */
void section_append_values(Text *page, const Map *const *maps, const char *const *names,
                           size_t count);

/* The same with nothing filled, for curves that lie close together. */
void section_append_lines(Text *page, const Map *const *maps, const char *const *names,
                          size_t count);

/* The values as a small graph, to stand among others, on the scale of a map that covers it. */
void section_append_thumbnail(Text *page, const Map *map, const Map *whole);

/* The ground above the values, for map_write_png. */
enum { SECTION_PICTURE_HEIGHT = 480 };
struct Drawing;
void section_draw(struct Drawing *drawing, const Map *map);

#endif
