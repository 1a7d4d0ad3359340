/* Rasters of heights, read through GDAL. In a build without it, reading fails with a message that
 * names the option. */
#ifndef IO_HEIGHT_MAP_H
#define IO_HEIGHT_MAP_H

#include "base/maths.h"
#include "base/text.h"

typedef enum MapKind {
    MAP_NONE,     /* a bare picture: a pixel is 1 wide, north is up, and (0, 0) is bottom left */
    MAP_METRES,   /* or at least nothing says otherwise */
    MAP_DEGREES,  /* longitude and latitude */
    MAP_DISTORTED /* another unit, or a projection whose metre is not one on the ground */
} MapKind;

typedef struct HeightMap {
    int columns, rows;
    float *heights; /* row by row; NaN is a gap */
    /* From (column, row, height), counted from the first pixel's outer corner, to the map. */
    Transform to_map;
    MapKind kind;
    char *coordinate_system; /* WKT, or NULL */
    char *system_name;       /* such as "NAD83 / UTM zone 11N", or NULL */
    double height_unit;      /* in metres, or 0 if the file does not say */
    double map_unit;         /* in metres, or 0 for degrees */
    double white;            /* the greatest value that a picture's pixel can hold, or 0 */
    size_t scattered_points; /* that it was made of, or 0 */
} HeightMap;

/* What a scene can say of a file. Any text but the path may be NULL. */
typedef struct HeightSource {
    const char *path;
    const char *coordinate_system; /* which overrules the file's */
    const char *variable;          /* of a NetCDF file */
    const char *columns;           /* of a list of points, as survey_parse takes them */
    double no_data;                /* the height that marks a point as a gap; or NaN */
} HeightSource;

/* A map in metres that is all gaps, with north up. `first` is the centre of its south-west pixel.
 */
flurry_status height_map_make(HeightMap *map, double columns, double rows, Vec3 first, Vec3 step,
                              flurry_error *error);

/* Refuses more heights than a terrain may have, or too few. */
flurry_status height_map_check_size(double columns, double rows, flurry_error *error);

/* Opens only plain local files, of formats that cannot refer to others. Free the map either way. */
flurry_status height_map_read(const HeightSource *source, HeightMap *map, flurry_error *error);

/* Resamples a map without gaps onto square pixels in the UTM zone of its centre. What is kept is
 * the rectangle there that the map covers wholly. */
flurry_status height_map_project(HeightMap *map, flurry_error *error);

/* Degrees from the map's y axis to true north at one of its points, clockwise; 0 if it has no
 * coordinate system, or that has no north there. */
double height_map_north(const HeightMap *map, Vec3 point);

void height_map_free(HeightMap *map);

#endif
