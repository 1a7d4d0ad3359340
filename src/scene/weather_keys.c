#include "scene/weather_keys.h"

static json_t *value_of(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

flurry_status weather_keys_prepare(const Reader *reader, json_t *scene, Settings *settings) {
    if (!value_of(scene, "weather")) {
        return FLURRY_OK;
    }
    const json_t *snow = value_of(scene, "snow");
    settings->weather.drives.threshold = !value_of(snow, "threshold");
    settings->weather.drives.density = !value_of(snow, "density");
    return snow || json_object_set_new(scene, "snow", json_object()) == 0
               ? FLURRY_OK
               : FAIL_MEMORY(reader->error);
}

flurry_status weather_keys_finish(Reader *reader, json_t *scene, const Settings *settings) {
    if (settings->weather.present && settings->wind.profile.kind == PROFILE_TABLE) {
        reader_enter(reader, "wind.profile");
        return REFUSE(reader, "rows give the speeds themselves, so they cannot follow the weather");
    }
    if (settings->weather.drives.threshold) {
        json_object_del(json_object_get(scene, "snow"), "threshold");
    }
    if (settings->weather.drives.density) {
        json_object_del(json_object_get(scene, "snow"), "density");
    }
    return FLURRY_OK;
}

bool weather_drives(const WeatherSettings *weather, const char *path) {
    const Driven *drives = &weather->drives;
    return (drives->speed && string_equal(path, "wind.speed")) ||
           (drives->from && string_equal(path, "wind.from")) ||
           (drives->fall && string_equal(path, "snow.fall")) ||
           (drives->threshold && string_equal(path, "snow.threshold"));
}
