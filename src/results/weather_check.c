#include "results/weather_check.h"

#include "results/storm_periods.h"
#include "weather/weather.h"

typedef struct Extremes {
    double fastest;
    double coldest;
    double warmest;
} Extremes;

static Extremes extremes_of(const Weather *weather) {
    Extremes extremes = {0, NAN, NAN};
    for (size_t index = 0; index + 1 < weather->count; index++) {
        const WeatherSample *sample = &weather->samples[index];
        extremes.fastest = fmax(extremes.fastest, sample->speed);
        extremes.coldest = fmin(extremes.coldest, sample->temperature);
        extremes.warmest = fmax(extremes.warmest, sample->temperature);
    }
    return extremes;
}

static Label end_of(const Scene *scene) {
    return calendar_label(scene->weather->start + scene->settings.time.duration.value);
}

json_t *weather_as_json(const Scene *scene) {
    const Weather *weather = scene->weather;
    const Settings *settings = &scene->settings;
    if (!weather) {
        return NULL;
    }
    json_t *columns = json_object();
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (*weather->columns[measure].text) {
            json_object_set_new(columns, measure_key(measure),
                                json_string(weather->columns[measure].text));
        }
    }
    return json_pack("{ss ss ss sI sf sf sf sf sf sf so}", "format", weather->format, "start",
                     calendar_label(weather->start).text, "end", end_of(scene).text, "records",
                     (json_int_t)weather->records, "mean_speed", weather->mean_speed, "wind_height",
                     settings->wind.height, "typical_from", storm_periods_prevailing_from(scene),
                     "precipitation_mm", weather->precipitation_mm, "snowfall_mm",
                     weather->snowfall_mm, "density", settings->snow.density, "columns", columns);
}

void weather_describe(Text *report, const Scene *scene) {
    const Weather *weather = scene->weather;
    const Settings *settings = &scene->settings;
    const Extremes extremes = extremes_of(weather);
    text_append(report, "weather   %zu record%s of %s, from %s to %s", weather->records,
                weather->records == 1 ? "" : "s", weather->format,
                calendar_label(weather->start).text, end_of(scene).text);
    if (!isnan(extremes.coldest)) {
        text_append(report, ", at %.1f to %.1f C", extremes.coldest, extremes.warmest);
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (*weather->columns[measure].text) {
            text_append(report, "\n          %s from \"%s\"", measure_title(measure),
                        weather->columns[measure].text);
        }
    }
    text_append(report,
                "\nwind      %.2f m/s in the mean of the records and %.1f at most, at %g m; "
                "prevailing from %.0f degrees\n",
                weather->mean_speed, extremes.fastest, settings->wind.height,
                storm_periods_prevailing_from(scene));
    text_append(report, "snow      %.1f of %.1f mm of water, on %g m, at %g kg/m3\n",
                weather->snowfall_mm, weather->precipitation_mm, settings->snow.depth,
                settings->snow.density);
}
