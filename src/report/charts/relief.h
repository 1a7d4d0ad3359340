/* The image in a map. */
#ifndef REPORT_CHARTS_RELIEF_H
#define REPORT_CHARTS_RELIEF_H

#include "report/charts/map.h"

#include <cairo.h>

/* The values from above, with the surface's shading, contours and edges, at `zoom` pixels a cell.
 * The caller destroys the image. Without memory it is in error, as is what it is then drawn on. */
cairo_surface_t *relief_paint(const Map *map, const MapKey *key, double zoom);

#endif
