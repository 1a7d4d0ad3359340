#include "weather/file/derived.h"

#include "base/maths.h"
#include "weather/file/formats.h"

#include <math.h>

static bool is_wanted(const WeatherFile *file, const WeatherRequest *request, Measure measure) {
    return !weather_file_has(file, measure) && !column_is_declined(&request->columns[measure]);
}

static void take_over(WeatherFile *file, Measure measure, Measure source, Label name,
                      const char *method) {
    file->columns[measure] = name;
    file->readings[measure] = file->readings[source];
    file->readings[measure].method = label_format("%s", method);
}

static void derive_wind(WeatherFile *file, const WeatherRequest *request) {
    const bool wants_speed = is_wanted(file, request, MEASURE_SPEED);
    const bool wants_direction = is_wanted(file, request, MEASURE_DIRECTION);
    for (size_t index = 0; index < file->count; index++) {
        double *values = file->records[index].values;
        const double u = values[MEASURE_EASTWARD];
        const double v = values[MEASURE_NORTHWARD];
        if (wants_speed) {
            values[MEASURE_SPEED] = sqrt(u * u + v * v);
        }
        if (wants_direction) {
            values[MEASURE_DIRECTION] = 180 + atan2(u, v) * 180 / PI;
        }
    }
    const Label name = label_format("%s, %s", file->columns[MEASURE_EASTWARD].text,
                                    file->columns[MEASURE_NORTHWARD].text);
    for (Measure measure = MEASURE_SPEED; measure <= MEASURE_DIRECTION; measure++) {
        if (measure == MEASURE_SPEED ? wants_speed : wants_direction) {
            take_over(file, measure, MEASURE_EASTWARD, name, "eastward and northward components");
        }
    }
}

/* The logarithm of the pressure of saturation over water, but for a constant: Magnus's formula with
 * the coefficients of Alduchov and Eskridge (1996). */
static double log_saturation(double celsius) {
    return 17.625 * celsius / (243.04 + celsius);
}

static void derive_humidity(WeatherFile *file) {
    for (size_t index = 0; index < file->count; index++) {
        double *values = file->records[index].values;
        values[MEASURE_HUMIDITY] = 100 * exp(log_saturation(values[MEASURE_DEW_POINT]) -
                                             log_saturation(values[MEASURE_TEMPERATURE]));
    }
    take_over(file, MEASURE_HUMIDITY, MEASURE_DEW_POINT, file->columns[MEASURE_DEW_POINT],
              "the dew point");
}

void derive_measures(WeatherFile *file, const WeatherRequest *request) {
    if (weather_file_has(file, MEASURE_EASTWARD) && weather_file_has(file, MEASURE_NORTHWARD)) {
        derive_wind(file, request);
    }
    if (weather_file_has(file, MEASURE_DEW_POINT) && weather_file_has(file, MEASURE_TEMPERATURE) &&
        is_wanted(file, request, MEASURE_HUMIDITY)) {
        derive_humidity(file);
    }
    for (size_t index = 0; index < file->count; index++) {
        double *humidity = &file->records[index].values[MEASURE_HUMIDITY];
        *humidity = *humidity > 100 ? 100 : *humidity;
    }
    for (Measure measure = MEASURE_EASTWARD; measure < MEASURE_COUNT; measure++) {
        file->columns[measure] = (Label){0};
    }
}
