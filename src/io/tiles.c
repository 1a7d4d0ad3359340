#include "io/tiles.h"

#include "base/array.h"
#include "geometry/height_field.h"
#include "io/reprojection.h"

#include <stdlib.h>

/* Tiles that cover less than this share of the rectangle round them are not of one site. */
static const double least_cover = 0.05;

enum { EDGE_POINTS = 8 };

/* In pixels. */
static const double slack = 1e-3;

/* Between a tile's pixels and those of the tile that lends its lattice. */
typedef struct Way {
    const HeightMap *tile, *lattice;
    Transform to_tile, to_lattice; /* each from its map */
    Reprojection there, back;
} Way;

static flurry_status way_open(Way *way, const HeightMap *tile, const HeightMap *lattice,
                              flurry_error *error) {
    const char *own = tile->coordinate_system;
    const char *other = lattice->coordinate_system;
    *way = (Way){tile, lattice, transform_invert(&tile->to_map),
                 .to_lattice = transform_invert(&lattice->to_map)};
    if (own && other && !string_equal(own, other)) {
        TRY(reprojection_open(&way->there, own, other, tile->to_map.offset, error));
        TRY(reprojection_open(&way->back, other, own, lattice->to_map.offset, error));
    }
    return FLURRY_OK;
}

static void way_close(Way *way) {
    reprojection_close(&way->there);
    reprojection_close(&way->back);
}

/* In whole pixels of the lattice. */
static Bounds reach_of(const Way *way) {
    Bounds reach = bounds_empty();
    for (int row = 0; row <= EDGE_POINTS; row++) {
        for (int column = 0; column <= EDGE_POINTS; column++) {
            const Vec3 own = vec3((double)way->tile->columns * column / EDGE_POINTS,
                                  (double)way->tile->rows * row / EDGE_POINTS, 0);
            const Vec3 place =
                reprojection_apply(&way->there, transform_point(&way->tile->to_map, own));
            const Vec3 pixel = transform_point(&way->to_lattice, place);
            bounds_hold(&reach, vec3(round(pixel.x), round(pixel.y), 0));
        }
    }
    return reach;
}

/* A pixel that coincides with one of the tile's is copied, so that no gap spreads. */
static double sample(const Way *way, Vec3 pixel) {
    const HeightMap *tile = way->tile;
    const Vec3 place =
        reprojection_apply(&way->back, transform_point(&way->lattice->to_map, pixel));
    const Vec3 own = transform_point(&way->to_tile, place);
    if (!(own.x >= 0 && own.y >= 0 && own.x <= tile->columns && own.y <= tile->rows)) {
        return NAN;
    }
    const bool coincides =
        fabs(own.x - floor(own.x) - 0.5) < slack && fabs(own.y - floor(own.y) - 0.5) < slack;
    return tile->height_unit / way->lattice->height_unit *
           (coincides ? tile->heights[(size_t)own.y * tile->columns + (size_t)own.x]
                      : heights_between(tile->heights, tile->columns, tile->rows, own.x, own.y));
}

static void paste(const Way *way, Vec3 corner, HeightMap *map) {
    const Bounds reach = reach_of(way);
    for (int row = (int)(reach.low.y - corner.y); row < reach.high.y - corner.y; row++) {
        for (int column = (int)(reach.low.x - corner.x); column < reach.high.x - corner.x;
             column++) {
            float *height = &map->heights[(size_t)row * map->columns + column];
            if (isnan(*height)) {
                *height =
                    (float)sample(way, vec3(corner.x + column + 0.5, corner.y + row + 0.5, 0));
            }
        }
    }
}

/* In square metres, near enough to rank tiles. */
static double pixel_area(const HeightMap *tile) {
    const double unit = tile->kind == MAP_DEGREES ? 1e5 : tile->map_unit;
    return fabs(vec3_cross(tile->to_map.columns[AXIS_X], tile->to_map.columns[AXIS_Y]).z) * unit *
           unit;
}

static flurry_status measure(const HeightMap *tiles, size_t count, const HeightMap *finest,
                             Bounds *all, flurry_error *error) {
    double covered = 0;
    *all = bounds_empty();
    for (const HeightMap *tile = tiles; tile < tiles + count; tile++) {
        Way way;
        const flurry_status status = way_open(&way, tile, finest, error);
        const Bounds reach = status ? *all : reach_of(&way);
        way_close(&way);
        TRY(status);
        bounds_hold(all, reach.low);
        bounds_hold(all, reach.high);
        covered += bounds_size(&reach).x * bounds_size(&reach).y;
    }
    const double share = covered / (bounds_size(all).x * bounds_size(all).y);
    return share >= least_cover
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "the tiles lie far apart, and cover %.2g %% of the land between them; check "
                      "that they are of one site and in one coordinate system",
                      100 * share);
}

static flurry_status take_system(const HeightMap *tiles, size_t count, const HeightMap *finest,
                                 HeightMap *map, flurry_error *error) {
    const HeightMap *named = finest;
    for (size_t index = 0; !named->coordinate_system && index < count; index++) {
        named = &tiles[index];
    }
    map->kind = named->kind;
    map->map_unit = named->map_unit;
    map->height_unit = finest->height_unit;
    if (named->coordinate_system) {
        map->coordinate_system = string_format("%s", named->coordinate_system);
        map->system_name = string_format("%s", named->system_name);
        TRY(map->coordinate_system && map->system_name ? FLURRY_OK : FAIL_MEMORY(error));
    }
    return FLURRY_OK;
}

flurry_status tiles_join(const HeightMap *tiles, size_t count, HeightMap *map,
                         flurry_error *error) {
    const HeightMap *finest = tiles;
    for (const HeightMap *tile = tiles; tile < tiles + count; tile++) {
        finest = pixel_area(tile) < (1 - slack) * pixel_area(finest) ? tile : finest;
    }
    Bounds all;
    TRY(measure(tiles, count, finest, &all, error));
    const Vec3 size = bounds_size(&all);
    TRY(height_map_make(map, size.x, size.y, vec3(0, 0, 0), vec3(1, 1, 0), error));
    map->to_map = finest->to_map;
    map->to_map.offset = transform_point(&finest->to_map, all.low);
    for (int pass = 0; pass < 2; pass++) {
        for (const HeightMap *tile = tiles; tile < tiles + count; tile++) {
            if ((pixel_area(tile) < (1 + slack) * pixel_area(finest)) == (pass == 0)) {
                Way way;
                const flurry_status status = way_open(&way, tile, finest, error);
                if (!status) {
                    paste(&way, all.low, map);
                }
                way_close(&way);
                TRY(status);
            }
        }
    }
    return take_system(tiles, count, finest, map, error);
}
