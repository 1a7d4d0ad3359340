/* Coordinate systems. */
#ifndef IO_GDAL_SYSTEMS_H
#define IO_GDAL_SYSTEMS_H

#include "io/gdal/library.h"
#include "io/height_map.h"

/* Fills in a placed map's system, its name, its unit and its kind. */
flurry_status gdal_describe_system(const Gdal *gdal, OGRSpatialReferenceH system, HeightMap *map,
                                   flurry_error *error);

/* The same, for a system in WKT or a code such as EPSG:25833. */
flurry_status gdal_describe_named(const Gdal *gdal, const char *name, HeightMap *map,
                                  flurry_error *error);

/* Its WKT, and its name. The caller frees them. */
char *gdal_system_text(const Gdal *gdal, OGRSpatialReferenceH system);
char *gdal_system_name(const Gdal *gdal, OGRSpatialReferenceH system);

/* The EPSG code of the zone of a map's centre, or 0 if that is nowhere on Earth. */
int gdal_utm_zone(const Gdal *gdal, const HeightMap *map);

/* Both ways between two systems, with east first in each. A way is NULL if there is none. */
typedef struct Passage {
    Gdal gdal[1];
    OGRSpatialReferenceH from, to;
    OGRCoordinateTransformationH there, back;
} Passage;

Passage passage_open(const Gdal *gdal, const char *from, const char *to);
void passage_close(const Passage *passage);

/* NaN where there is no way. */
Vec3 passage_carry(const Passage *passage, OGRCoordinateTransformationH way, Vec3 point);

#endif
