/* The image in a map. */
#ifndef CHARTS_RELIEF_H
#define CHARTS_RELIEF_H

#include "charts/map.h"

#include <cairo.h>

/* The values from above, with the surface's shading, contours and edges, at `zoom` pixels a cell.
 * The caller destroys the image. Without memory it is in error, as is what it is then drawn on. */
cairo_surface_t *relief_paint(const Map *map, const MapKey *key, double zoom);

#endif
