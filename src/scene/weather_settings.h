/* What a scene says of its weather file. */
#ifndef SCENE_WEATHER_SETTINGS_H
#define SCENE_WEATHER_SETTINGS_H

#include <stdbool.h>

typedef struct ColumnSettings {
    bool present;
    const char *name;
    const char *unit;
    double height;
} ColumnSettings;

typedef struct ColumnsSettings {
    bool present;
    const char *time;
    ColumnSettings speed;
    ColumnSettings direction;
    ColumnSettings temperature;
    ColumnSettings precipitation;
    ColumnSettings snowfall;
} ColumnsSettings;

/* The keys that follow the file. The last two are candidates if the scene leaves them out; reading
 * the file settles all of them. */
typedef struct Driven {
    bool speed;
    bool from;
    bool fall;
    bool threshold;
    bool density;
} Driven;

typedef struct WeatherSettings {
    bool present;
    const char *file;
    const char *start;
    const char *end;
    int date_order; /* untold, day first, month first */
    double snow_below;
    ColumnsSettings columns;
    Driven drives;
} WeatherSettings;

#endif
