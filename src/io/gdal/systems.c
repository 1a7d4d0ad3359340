#include "io/gdal/systems.h"

#include "base/array.h"
#include "geometry/height_field.h"

#include <stdlib.h>
#include <string.h>

/* UTM and national grids stay well within this; Web Mercator is out by a half in the Alps. */
static const double most_distortion = 0.01;

enum { WGS84 = 4326, UTM_NORTH = 32600, UTM_SOUTH = 32700, UTM_ZONES = 60, EDGE_POINTS = 17 };

/* GDAL would also take a file's name or a URL. */
static OGRSpatialReferenceH system_named(const Gdal *gdal, const char *name) {
    const bool is_code = strspn(name, "EPSGepsgRIri") == 4 && name[4] == ':' &&
                         name[5 + strspn(name + 5, "0123456789+")] == '\0';
    OGRSpatialReferenceH system = gdal->OSRNewSpatialReference(is_code ? NULL : name);
    if (system && is_code && gdal->OSRSetFromUserInput(system, name) != OGRERR_NONE) {
        gdal->OSRDestroySpatialReference(system);
        return NULL;
    }
    return system;
}

Passage passage_open(const Gdal *gdal, const char *from, const char *to) {
    Passage passage = {{*gdal}, system_named(gdal, from), .to = system_named(gdal, to)};
    if (passage.from && passage.to) {
        gdal->OSRSetAxisMappingStrategy(passage.from, OAMS_TRADITIONAL_GIS_ORDER);
        gdal->OSRSetAxisMappingStrategy(passage.to, OAMS_TRADITIONAL_GIS_ORDER);
        passage.there = gdal->OCTNewCoordinateTransformation(passage.from, passage.to);
        passage.back = gdal->OCTNewCoordinateTransformation(passage.to, passage.from);
    }
    return passage;
}

static Passage passage_from_map(const Gdal *gdal, const HeightMap *map, int epsg) {
    return passage_open(gdal, map->coordinate_system, label_format("EPSG:%d", epsg).text);
}

void passage_close(const Passage *passage) {
    passage->gdal->OCTDestroyCoordinateTransformation(passage->there);
    passage->gdal->OCTDestroyCoordinateTransformation(passage->back);
    passage->gdal->OSRDestroySpatialReference(passage->from);
    passage->gdal->OSRDestroySpatialReference(passage->to);
}

Vec3 passage_carry(const Passage *passage, OGRCoordinateTransformationH way, Vec3 point) {
    return way && passage->gdal->OCTTransform(way, 1, &point.x, &point.y, NULL) ? point
                                                                                : vec3(NAN, NAN, 0);
}

static Vec3 carry_pixel(const Passage *passage, const HeightMap *map, double column, double row) {
    return passage_carry(passage, passage->there,
                         transform_point(&map->to_map, vec3(column, row, 0)));
}

int gdal_utm_zone(const Gdal *gdal, const HeightMap *map) {
    const Passage passage = passage_from_map(gdal, map, WGS84);
    const Vec3 centre = carry_pixel(&passage, map, map->columns / 2.0, map->rows / 2.0);
    passage_close(&passage);
    if (!(fabs(centre.x) <= 360 && fabs(centre.y) <= 90)) {
        return 0;
    }
    return (centre.y < 0 ? UTM_SOUTH : UTM_NORTH) + (int)((centre.x + 540) / 6) % UTM_ZONES + 1;
}

/* Of the pixel at the centre: its edge along a row, or else along a column. */
static double ground_length(const Passage *passage, const HeightMap *map, int axis) {
    const double column = map->columns / 2.0;
    const double row = map->rows / 2.0;
    return vec3_length(
        vec3_subtract(carry_pixel(passage, map, column + (axis == AXIS_X), row + (axis == AXIS_Y)),
                      carry_pixel(passage, map, column, row)));
}

static bool is_distorted(const Gdal *gdal, const HeightMap *map) {
    const Passage passage = passage_from_map(gdal, map, gdal_utm_zone(gdal, map));
    bool distorted = false;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        const double scale =
            ground_length(&passage, map, axis) / vec3_length(map->to_map.columns[axis]);
        distorted = distorted || fabs(scale - 1) > most_distortion;
    }
    passage_close(&passage);
    return distorted;
}

char *gdal_system_text(const Gdal *gdal, OGRSpatialReferenceH system) {
    char *text = NULL;
    gdal->OSRExportToWktEx(system, &text, (const char *const[]){"FORMAT=WKT2_2018", NULL});
    char *copy = text ? string_format("%s", text) : NULL;
    gdal->VSIFree(text);
    return copy;
}

char *gdal_system_name(const Gdal *gdal, OGRSpatialReferenceH system) {
    const char *name = gdal->OSRGetName(system);
    return string_format("%s", name ? name : "an unnamed system");
}

static flurry_status name_system(const Gdal *gdal, OGRSpatialReferenceH system, HeightMap *map,
                                 flurry_error *error) {
    free(map->coordinate_system);
    free(map->system_name);
    map->coordinate_system = gdal_system_text(gdal, system);
    map->system_name = gdal_system_name(gdal, system);
    return map->coordinate_system && map->system_name ? FLURRY_OK : FAIL_MEMORY(error);
}

flurry_status gdal_describe_system(const Gdal *gdal, OGRSpatialReferenceH system, HeightMap *map,
                                   flurry_error *error) {
    TRY(name_system(gdal, system, map, error));
    if (map->height_unit == 0 && gdal->OSRIsCompound(system)) {
        map->height_unit = gdal->OSRGetTargetLinearUnits(system, "VERT_CS", NULL);
    }
    if (gdal->OSRIsGeographic(system)) {
        map->kind = MAP_DEGREES;
        map->map_unit = 0;
        map->to_map.offset.x -= map->to_map.offset.x > 180 ? 360 : 0;
    } else {
        map->map_unit = gdal->OSRGetLinearUnits(system, NULL);
        map->kind = is_distorted(gdal, map) ? MAP_DISTORTED : MAP_METRES;
    }
    return FLURRY_OK;
}

flurry_status gdal_describe_named(const Gdal *gdal, const char *name, HeightMap *map,
                                  flurry_error *error) {
    OGRSpatialReferenceH system = system_named(gdal, name);
    if (!system) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "\"%.60s\" is no coordinate system that is known; coordinate_system takes a "
                    "code such as \"EPSG:25833\"",
                    name);
    }
    const flurry_status status = gdal_describe_system(gdal, system, map, error);
    gdal->OSRDestroySpatialReference(system);
    return status;
}

/* Each edge of the map bounds the side of the rectangle that its middle lies towards. */
static Bounds rectangle_within(const Passage *passage, const HeightMap *map) {
    const Vec3 centre = carry_pixel(passage, map, map->columns / 2.0, map->rows / 2.0);
    Bounds inside = {vec3(-INFINITY, -INFINITY, 0), vec3(INFINITY, INFINITY, 0)};
    for (int edge = 0; edge < 4; edge++) {
        Vec3 points[EDGE_POINTS];
        for (int index = 0; index < EDGE_POINTS; index++) {
            const double share = index / (EDGE_POINTS - 1.0);
            points[index] = carry_pixel(passage, map, map->columns * (edge < 2 ? edge % 2 : share),
                                        map->rows * (edge < 2 ? share : edge % 2));
        }
        const Vec3 out = vec3_subtract(points[EDGE_POINTS / 2], centre);
        const int axis = fabs(out.x) > fabs(out.y) ? AXIS_X : AXIS_Y;
        for (int index = 0; index < EDGE_POINTS; index++) {
            if (out.at[axis] < 0) {
                inside.low.at[axis] = fmax(inside.low.at[axis], points[index].at[axis]);
            } else {
                inside.high.at[axis] = fmin(inside.high.at[axis], points[index].at[axis]);
            }
        }
    }
    return inside;
}

static flurry_status resample(const Passage *passage, HeightMap *map, flurry_error *error) {
    const double finest =
        fmin(ground_length(passage, map, AXIS_X), ground_length(passage, map, AXIS_Y));
    const double digit = pow(10, floor(log10(finest)) - 1);
    const double pixel = digit * round(finest / digit);
    const Bounds inside = rectangle_within(passage, map);
    const Vec3 corner = vec3(ceil(inside.low.x), floor(inside.high.y), 0);
    const double columns = floor((inside.high.x - corner.x) / pixel);
    const double rows = floor((corner.y - inside.low.y) / pixel);
    if (!(columns >= 2 && rows >= 2 && columns * rows < 16.0 * map->columns * map->rows)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "it cannot be projected from %s to metres; do that with gdalwarp -t_srs",
                    map->system_name);
    }
    float *heights = array_new((size_t)(columns * rows), sizeof *heights);
    if (!heights) {
        return FAIL_MEMORY(error);
    }
    const Transform to_map = transform_from_pose(corner, vec3(0, 0, 0), vec3(pixel, -pixel, 1));
    const Transform to_pixels = transform_invert(&map->to_map);
    float *height = heights;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const Vec3 point = transform_point(&to_map, vec3(column + 0.5, row + 0.5, 0));
            const Vec3 source =
                transform_point(&to_pixels, passage_carry(passage, passage->back, point));
            *height++ =
                (float)heights_between(map->heights, map->columns, map->rows, source.x, source.y);
        }
    }
    free(map->heights);
    map->heights = heights;
    map->columns = (int)columns;
    map->rows = (int)rows;
    map->to_map = to_map;
    return name_system(passage->gdal, passage->to, map, error);
}

flurry_status height_map_project(HeightMap *map, flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    const Passage passage = passage_from_map(&gdal, map, gdal_utm_zone(&gdal, map));
    const flurry_status status = resample(&passage, map, error);
    passage_close(&passage);
    gdal_end(&gdal);
    return status;
}

/* Along some metres of the meridian, on the side that is away from the nearer pole. */
double height_map_north(const HeightMap *map, Vec3 point) {
    Gdal gdal;
    if (!map->coordinate_system || gdal_begin(&gdal, NULL) != FLURRY_OK) {
        return 0;
    }
    const Passage passage = passage_from_map(&gdal, map, WGS84);
    const Vec3 place = passage_carry(&passage, passage.there, point);
    const double step = place.y > 0 ? -1e-4 : 1e-4;
    const Vec3 here = passage_carry(&passage, passage.back, place);
    const Vec3 there = passage_carry(&passage, passage.back, vec3(place.x, place.y + step, 0));
    passage_close(&passage);
    gdal_end(&gdal);
    const Vec3 north = vec3_scale(vec3_subtract(there, here), 1 / step);
    const double degrees = atan2(north.x, north.y) * 180 / PI;
    return isfinite(degrees) ? round(1e3 * degrees) / 1e3 + 0.0 : 0;
}
