/* What stands in for the folder gdal when it is not built. */
#include "io/height_map.h"
#include "io/raster.h"

static flurry_status refuse(const char *path, flurry_error *error) {
    return FAIL(error, FLURRY_BAD_INPUT,
                "%s: this Flurry was built without GDAL, which terrains need; "
                "configure it with -DFLURRY_GDAL=ON",
                path);
}

bool rasters_are_built_in(void) {
    return false;
}

flurry_status raster_set_coordinate_system(const char *path, const char *wkt, flurry_error *error) {
    (void)wkt;
    return refuse(path, error);
}

flurry_status height_map_read(const char *path, HeightMap *map, flurry_error *error) {
    *map = (HeightMap){0};
    return refuse(path, error);
}

flurry_status height_map_project(HeightMap *map, flurry_error *error) {
    return refuse(map->system_name, error);
}

double height_map_north(const HeightMap *map, Vec3 point) {
    (void)map, (void)point;
    return 0;
}
