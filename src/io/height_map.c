#include "io/height_map.h"

#include "base/array.h"
#include "base/limits.h"

#include <stdlib.h>

flurry_status height_map_check_size(double columns, double rows, flurry_error *error) {
    if (!(columns >= 2 && rows >= 2)) {
        return FAIL(error, FLURRY_BAD_INPUT, "a terrain needs at least 2 x 2 heights");
    }
    return columns * rows <= MOST_RASTER_PIXELS
               ? FLURRY_OK
               : FAIL(error, FLURRY_BAD_INPUT,
                      "%.0f x %.0f heights, but a terrain may have at most %d; cut the site out "
                      "with gdal_translate -projwin",
                      columns, rows, MOST_RASTER_PIXELS);
}

flurry_status height_map_make(HeightMap *map, double columns, double rows, Vec3 first, Vec3 step,
                              flurry_error *error) {
    TRY(height_map_check_size(columns, rows, error));
    const size_t count = (size_t)(columns * rows);
    const Vec3 corner = vec3(first.x - step.x / 2, first.y + (rows - 0.5) * step.y, 0);
    *map = (HeightMap){(int)columns,
                       (int)rows,
                       array_new(count, sizeof(float)),
                       transform_from_pose(corner, vec3(0, 0, 0), vec3(step.x, -step.y, 1)),
                       MAP_METRES,
                       .map_unit = 1};
    for (size_t index = 0; map->heights && index < count; index++) {
        map->heights[index] = NAN;
    }
    return map->heights ? FLURRY_OK : FAIL_MEMORY(error);
}

void height_map_free(HeightMap *map) {
    free(map->heights);
    free(map->coordinate_system);
    free(map->system_name);
    *map = (HeightMap){0};
}
