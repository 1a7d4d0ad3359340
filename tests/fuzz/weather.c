/* The input is a weather file, of which a scene takes all. */
#include "weather/weather.h"
#include "fuzz/target.h"

#include <math.h>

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
    }
}

void fuzz_one(const uint8_t *bytes, size_t count) {
    static const char text[] =
        "{\"domain\": {\"size\": [8, 4], \"cell\": 1}, \"weather\": {\"file\": \"weather\"}}";
    flurry_error error = {""};
    Scene *scene = NULL;
    const char *beside = fuzz_file("weather", bytes, count);
    fuzz_require(scene_parse(beside, text, sizeof text - 1, (Overrides){0}, &scene, &error) ==
                     FLURRY_OK,
                 "%s\n", error.message);
    if (fuzz_accepted(weather_attach(scene, &error), &error)) {
        check_samples(scene->weather);
    }
    scene_destroy(scene);
}
