#include "site/location.h"

#include "io/reprojection.h"
#include "site/site.h"
#include "weather/weather.h"

/* NaN for a map that is nowhere on the Earth. */
static Coordinates coordinates_of(const char *system, Vec3 point) {
    Reprojection reprojection;
    const Vec3 degrees = reprojection_open(&reprojection, system, "EPSG:4326", point, NULL)
                             ? vec3(NAN, NAN, 0)
                             : reprojection_apply(&reprojection, point);
    reprojection_close(&reprojection);
    return (Coordinates){degrees.y, degrees.x};
}

/* A terrain that was moved off its map still says where its own middle is. */
static flurry_status locate(const void *scene, Coordinates *place, flurry_error *error) {
    Site site;
    flurry_status status = site_make(&site, scene, NULL, NULL, error);
    const HeightMap *map = &site.terrain.map;
    if (!status && map->coordinate_system) {
        const Vec3 middle =
            site.terrain.coordinate_system
                ? site_middle(&site)
                : transform_point(&map->to_map, vec3(map->columns / 2.0, map->rows / 2.0, 0));
        *place = coordinates_of(map->coordinate_system, middle);
    }
    site_free(&site);
    return status;
}

flurry_status site_attach_weather(Scene *scene, flurry_error *error) {
    return weather_attach_at(scene, (SiteLocator){locate, scene}, error);
}
