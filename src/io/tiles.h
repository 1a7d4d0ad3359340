/* Rasters of heights that lie side by side, joined into one. */
#ifndef IO_TILES_H
#define IO_TILES_H

#include "io/height_map.h"

/* The result has the map, the unit and the lattice of the finest tile, which wins where tiles
 * overlap. Tiles on another lattice or map are resampled, and what none covers is a gap. Each tile
 * has a place and a `height_unit`. */
flurry_status tiles_join(const HeightMap *tiles, size_t count, HeightMap *map, flurry_error *error);

#endif
