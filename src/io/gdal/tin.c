#include "io/gdal/tin.h"

#include "base/array.h"
#include "base/bounds.h"
#include "base/limits.h"

#include <stdlib.h>

/* Points crowd where the ground matters, so pixels are finer than their mean spacing. Where there
 * are few, they can be much finer, which keeps the summits. */
static const double pixels_a_point = 4;
static const double pixels_a_sparse_point = 1024;
static const double most_sparse_pixels = 1 << 20;

/* In pixels: a centre that is on an edge belongs to the triangle. */
static const double slack = 1e-6;

/* The points that have heights, with x and y in pixels from the centre of the first. */
typedef struct Network {
    double *at[AXIS_COUNT];
    int count;
} Network;

static void fill_triangle(const Vec3 corners[3], HeightMap *map) {
    const Bounds bounds = bounds_round(corners, 3, slack);
    const int last_row = min_int((int)floor(bounds.high.y), map->rows - 1);
    for (int row = max_int((int)ceil(bounds.low.y), 0); row <= last_row; row++) {
        Vec3 left = vec3(INFINITY, 0, 0);
        Vec3 right = vec3(-INFINITY, 0, 0);
        for (int edge = 0; edge < 3; edge++) {
            const Vec3 from = corners[edge];
            const Vec3 to = corners[(edge + 1) % 3];
            if (row >= fmin(from.y, to.y) - slack && row <= fmax(from.y, to.y) + slack) {
                const bool is_level = fabs(to.y - from.y) < slack;
                const Vec3 met = vec3_lerp(
                    from, to, is_level ? 0 : clamp((row - from.y) / (to.y - from.y), 0, 1));
                left = met.x < left.x ? met : left;
                right = met.x > right.x ? met : right;
            }
        }
        const int last = (int)clamp(floor(right.x + slack), -1, map->columns - 1);
        for (int column = (int)clamp(ceil(left.x - slack), 0, map->columns); column <= last;
             column++) {
            const double share = clamp((column - left.x) / fmax(right.x - left.x, slack), 0, 1);
            map->heights[(size_t)row * map->columns + column] = (float)lerp(left.z, right.z, share);
        }
    }
}

static Vec3 point_of(const Network *network, int index) {
    return vec3(network->at[AXIS_X][index], network->at[AXIS_Y][index], network->at[AXIS_Z][index]);
}

/* Qhull would print its complaint. */
static bool spans_an_area(const Network *network, const HeightMap *map) {
    Vec3 along = vec3(0, 0, 0);
    for (int index = 1; index < network->count; index++) {
        Vec3 way = vec3_subtract(point_of(network, index), point_of(network, 0));
        way.z = 0;
        if (fabs(vec3_cross(along, way).z) > 1e-6 * max_int(map->columns, map->rows) + 0.01) {
            return true;
        }
        along = vec3_length(along) == 0 && vec3_length(way) > 0.5 ? vec3_unit(way) : along;
    }
    return false;
}

static flurry_status refuse_line(flurry_error *error) {
    return FAIL(error, FLURRY_BAD_INPUT,
                "its points span no area: a terrain needs three heights that are not on one line");
}

static flurry_status triangulate(const Gdal *gdal, const Network *network, HeightMap *map,
                                 flurry_error *error) {
    GDALTriangulation *triangles =
        spans_an_area(network, map) ? gdal->GDALTriangulationCreateDelaunay(
                                          network->count, network->at[AXIS_X], network->at[AXIS_Y])
                                    : NULL;
    if (!triangles) {
        return refuse_line(error);
    }
    for (int facet = 0; facet < triangles->nFacets; facet++) {
        const int *at = triangles->pasFacets[facet].anVertexIdx;
        fill_triangle(
            (Vec3[]){point_of(network, at[0]), point_of(network, at[1]), point_of(network, at[2])},
            map);
    }
    gdal->GDALTriangulationFree(triangles);
    return FLURRY_OK;
}

/* Its outermost centres are on the bounds of the points. */
static flurry_status lay_pixels(const Survey *survey, HeightMap *map, flurry_error *error) {
    Bounds bounds = bounds_empty();
    for (const Vec3 *point = survey->points; point < survey->points + survey->count; point++) {
        if (!isnan(point->z)) {
            bounds_hold(&bounds, *point);
        }
    }
    const Vec3 size = bounds_size(&bounds);
    if (!(size.x > 1e-9 && size.y > 1e-9 && size.x < 1e4 * size.y && size.y < 1e4 * size.x)) {
        return refuse_line(error);
    }
    const double count = (double)survey->count;
    const double pixels =
        fmax(pixels_a_point * count, fmin(pixels_a_sparse_point * count, most_sparse_pixels));
    const double pixel = sqrt(size.x * size.y / pixels);
    const double columns = ceil(size.x / pixel);
    const double rows = ceil(size.y / pixel);
    return height_map_make(map, columns + 1, rows + 1, bounds.low,
                           vec3(size.x / columns, size.y / rows, 0), error);
}

flurry_status tin_rasterise(const Gdal *gdal, const Survey *survey, HeightMap *map,
                            flurry_error *error) {
    if (survey->count > MOST_SURVEY_POINTS) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "it has %zu scattered points, and may have at most %d; make a raster of them, "
                    "as with gdal_grid",
                    survey->count, MOST_SURVEY_POINTS);
    }
    TRY(lay_pixels(survey, map, error));
    double *numbers = array_new(survey->count, sizeof(Vec3));
    TRY(numbers ? FLURRY_OK : FAIL_MEMORY(error));
    Network network = {{numbers, numbers + survey->count, numbers + 2 * survey->count}, 0};
    const Transform to_pixels = transform_invert(&map->to_map);
    for (const Vec3 *point = survey->points; point < survey->points + survey->count; point++) {
        if (!isnan(point->z)) {
            const Vec3 pixel = transform_point(&to_pixels, *point);
            network.at[AXIS_X][network.count] = pixel.x - 0.5;
            network.at[AXIS_Y][network.count] = pixel.y - 0.5;
            network.at[AXIS_Z][network.count++] = point->z;
        }
    }
    map->scattered_points = (size_t)network.count;
    const flurry_status status = triangulate(gdal, &network, map, error);
    free(numbers);
    return status;
}
