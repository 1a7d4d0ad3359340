/* Coordinate systems. */
#ifndef IO_GDAL_SYSTEMS_H
#define IO_GDAL_SYSTEMS_H

#include "io/gdal/library.h"
#include "io/height_map.h"

/* Fills in a placed map's system, its name, its unit and its kind. */
flurry_status gdal_describe_system(const Gdal *gdal, OGRSpatialReferenceH system, HeightMap *map,
                                   flurry_error *error);

#endif
