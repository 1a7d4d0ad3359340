/* What a scene says of its weather file. */
#ifndef SCENE_WEATHER_SETTINGS_H
#define SCENE_WEATHER_SETTINGS_H

#include "scene/values.h"

typedef struct ColumnSettings {
    bool present;
    Literal name;
    const char *unit;
    double height;
    int accumulation; /* an Accumulation of weather/file/measures.h */
} ColumnSettings;

typedef struct ColumnsSettings {
    bool present;
    Literals time;
    ColumnSettings speed;
    ColumnSettings direction;
    ColumnSettings temperature;
    ColumnSettings precipitation;
    ColumnSettings snowfall;
    ColumnSettings rainfall;
    ColumnSettings humidity;
    ColumnSettings shortwave;
    ColumnSettings longwave;
    ColumnSettings eastward;
    ColumnSettings northward;
    ColumnSettings dew_point;
    ColumnSettings period;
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
    const char *encoding;
    const char *sheet;
    Literals missing;
    OptionalNumber latitude;
    OptionalNumber longitude;
    ColumnsSettings columns;
    Driven drives;
} WeatherSettings;

#endif
