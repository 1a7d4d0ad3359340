/* The input is a weather file, of which a scene takes all. A first line that starts with @ holds
 * more keys of its weather. */
#include "weather/weather.h"
#include "fuzz/target.h"

#include <math.h>
#include <string.h>

static void check_samples(const Weather *weather) {
    fuzz_require(weather->count >= 2 && weather->samples[0].seconds == 0, "%zu samples\n",
                 weather->count);
    for (size_t index = 0; index < weather->count; index++) {
        const WeatherSample *at = &weather->samples[index];
        fuzz_require(index == 0 || at->seconds > at[-1].seconds, "sample %zu, at %g s\n", index,
                     at->seconds);
        fuzz_require(isfinite(at->seconds + at->speed + at->precipitation + at->snowfall) &&
                         at->speed >= 0 && at->snowfall >= 0 && at->from >= 0 && at->from <= 360,
                     "sample %zu: %g m/s from %g, %g mm/h\n", index, at->speed, at->from,
                     at->snowfall);
        fuzz_require(at->rainfall >= 0 && !(at->humidity < 0 || at->humidity > 100.001) &&
                         !(at->shortwave < 0 || at->longwave < 0) &&
                         !isinf(at->shortwave + at->longwave),
                     "sample %zu: %g mm/h of rain, %g %%, %g and %g W/m2\n", index, at->rainfall,
                     at->humidity, at->shortwave, at->longwave);
    }
}

void fuzz_one(const uint8_t *bytes, size_t count) {
    const uint8_t *end = count > 0 && *bytes == '@' ? memchr(bytes, '\n', count) : NULL;
    const size_t line = end ? (size_t)(end + 1 - bytes) : 0;
    Text text = {0};
    text_append(
        &text,
        "{\"domain\": {\"size\": [8, 4], \"cell\": 1}, \"weather\": {\"file\": \"weather\"%s%.*s}}",
        end ? ", " : "", end ? (int)line - 1 : 0, end ? (const char *)bytes + 1 : "");
    flurry_error error = {""};
    Scene *scene = NULL;
    const char *beside = fuzz_file("weather", bytes + line, count - line);
    const flurry_status status =
        scene_parse(beside, text.data, text.length, (Overrides){0}, &scene, &error);
    fuzz_require(end || status == FLURRY_OK, "%s\n", error.message);
    if (fuzz_accepted(status, &error) && fuzz_accepted(weather_attach(scene, &error), &error) &&
        scene->weather) {
        check_samples(scene->weather);
    }
    scene_destroy(scene);
    text_free(&text);
}
