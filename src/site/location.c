#include "site/location.h"

#include "site/site.h"
#include "weather/weather.h"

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
        status = coordinates_find(map->coordinate_system, middle, place, error);
    }
    site_free(&site);
    return status;
}

flurry_status site_attach_weather(Scene *scene, flurry_error *error) {
    return weather_attach_at(scene, (SiteLocator){locate, scene}, error);
}
