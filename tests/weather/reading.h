/* Reading a weather file as a scene does. */
#ifndef WEATHER_READING_H
#define WEATHER_READING_H

#include "base/file.h"
#include "support/test.h"
#include "weather/weather.h"

#include <stdio.h>

#define HOUR 3600.0

static inline void write_bytes(const char *path, const char *bytes, size_t count) {
    flurry_error error;
    assert_ok(file_write(path, &(Text){.data = (char *)bytes, .length = count}, &error));
}

/* `keys` go into the weather, with ' for ". Destroy the scene either way. */
static inline flurry_status attach(const char *path, const char *keys, Scene **scene,
                                   flurry_error *error) {
    char text[1024];
    snprintf(text, sizeof text,
             "{'domain': {'size': [8, 4], 'cell': 1}, 'weather': {'file': '%s'%s%s}}", path,
             *keys ? ", " : "", keys);
    test_double_quotes(text);
    *scene = NULL;
    TRY(scene_parse("test.json", text, strlen(text), (Overrides){0}, scene, error));
    return weather_attach(*scene, error);
}

/* It lasts until the next call; NULL ends the last. */
static inline const Weather *read_file(const char *path, const char *keys) {
    static Scene *scene;
    flurry_error error;
    scene_destroy(scene);
    scene = NULL;
    if (!path) {
        return NULL;
    }
    assert_ok(attach(path, keys, &scene, &error));
    return scene->weather;
}

static inline int forget_weather(void **state) {
    (void)state;
    read_file(NULL, "");
    return 0;
}

static inline void assert_file_refused(const char *path, const char *keys, const char *cause) {
    flurry_error error = {""};
    Scene *scene = NULL;
    const flurry_status status = attach(path, keys, &scene, &error);
    scene_destroy(scene);
    assert_that(status == FLURRY_BAD_INPUT, "%s is not refused for \"%s\"", path, cause);
    assert_mentions(error.message, cause);
}

/* Each test program has its own. */
extern const char text_path[];

static inline const Weather *read_text(const char *text, const char *keys) {
    write_bytes(text_path, text, strlen(text));
    const Weather *weather = read_file(text_path, keys);
    remove(text_path);
    return weather;
}

static inline void assert_text_refused(const char *text, const char *keys, const char *cause) {
    write_bytes(text_path, text, strlen(text));
    assert_file_refused(text_path, keys, cause);
    remove(text_path);
}

/* At a time such as "2024-01-10 03:30". */
static inline WeatherSample sample_at(const Weather *weather, const char *time) {
    Stamp stamp;
    assert_true(date_parse(time, DATES_UNTOLD, &stamp));
    const double seconds = stamp.moment - weather->start;
    assert_that(seconds >= 0 && seconds < weather->samples[weather->count - 1].seconds,
                "%s is not in weather from %s", time, calendar_label(weather->start).text);
    return weather_at(weather, seconds);
}

#endif
