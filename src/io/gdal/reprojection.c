#include "io/reprojection.h"

#include "io/gdal/systems.h"

#include <stdlib.h>

/* The file's map is described as a raster with its middle at the sample would be. */
static flurry_status open_between(const Gdal *gdal, Reprojection *reprojection, HeightMap *map,
                                  const char *from, const char *to, flurry_error *error) {
    TRY(gdal_describe_named(gdal, from, map, error));
    const Label zone = label_format("EPSG:%d", gdal_utm_zone(gdal, map));
    to = to ? to : map->kind == MAP_METRES ? map->coordinate_system : zone.text;
    Passage *passage = reprojection->passage = malloc(sizeof *passage);
    TRY(passage ? FLURRY_OK : FAIL_MEMORY(error));
    *passage = passage_open(gdal, map->coordinate_system, to);
    if (!passage->there) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "it cannot be projected from %s to the site's map; coordinate_system can name "
                    "the one that it is really in",
                    map->system_name);
    }
    reprojection->map_unit = map->map_unit;
    reprojection->height_unit = map->height_unit;
    reprojection->from_name = string_format("%s", map->system_name);
    reprojection->to = gdal_system_text(gdal, passage->to);
    reprojection->to_name = gdal_system_name(gdal, passage->to);
    return reprojection->from_name && reprojection->to && reprojection->to_name
               ? FLURRY_OK
               : FAIL_MEMORY(error);
}

flurry_status reprojection_open(Reprojection *reprojection, const char *from, const char *to,
                                Vec3 sample, flurry_error *error) {
    *reprojection = (Reprojection){0};
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    HeightMap map = {.to_map = transform_from_pose(sample, vec3(0, 0, 0), vec3(1, 1, 1))};
    const flurry_status status = open_between(&gdal, reprojection, &map, from, to, error);
    height_map_free(&map);
    gdal_end(&gdal);
    return status;
}

void reprojection_close(Reprojection *reprojection) {
    if (reprojection->passage) {
        passage_close(reprojection->passage);
    }
    free(reprojection->passage);
    free(reprojection->from_name);
    free(reprojection->to);
    free(reprojection->to_name);
    *reprojection = (Reprojection){0};
}

Vec3 reprojection_apply(const Reprojection *reprojection, Vec3 point) {
    const Passage *passage = reprojection->passage;
    if (!passage) {
        return point;
    }
    passage->gdal->CPLPushErrorHandler(passage->gdal->CPLQuietErrorHandler);
    const Vec3 carried = passage_carry(passage, passage->there, point);
    passage->gdal->CPLPopErrorHandler();
    return carried;
}
