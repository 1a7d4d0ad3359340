#include "scene/tables/rows.h"

#define COLUMN_NAME \
    { KEY(ColumnSettings, name, TEXT), .help = "Its heading; or \"none\" for no column." }
#define COLUMN_UNIT \
    { KEY(ColumnSettings, unit, TEXT), .help = "Its unit, if the file gives none or a wrong one." }

static const Parameter column_parameters[] = {COLUMN_NAME, COLUMN_UNIT, {0}};

static const Parameter speed_parameters[] = {
    COLUMN_NAME,
    COLUMN_UNIT,
    {KEY(ColumnSettings, height, NUMBER), LENGTH,
     .help = "Where the wind was measured; by default as the file says, or else wind.height."},
    {0},
};

static const Parameter columns_parameters[] = {
    {KEY(ColumnsSettings, time, TEXT), .help = "The heading of the dates."},
    {KEY(ColumnsSettings, speed, GROUP), .members = speed_parameters, .shorthand = true,
     .help = "The wind's speed, in m/s, km/h, kn, mph or ft/s."},
    {KEY(ColumnsSettings, direction, GROUP), .members = column_parameters, .shorthand = true,
     .help = "The bearing that it blows from, in deg or 10s deg."},
    {KEY(ColumnsSettings, temperature, GROUP), .members = column_parameters, .shorthand = true,
     .help = "The air's, in C, K or F."},
    {KEY(ColumnsSettings, precipitation, GROUP), .members = column_parameters, .shorthand = true,
     .help = "Rain and snow as water: mm, cm, m or in a record, or mm/h, mm/day, mm/s or in/h."},
    {KEY(ColumnsSettings, snowfall, GROUP), .members = column_parameters, .shorthand = true,
     .help = "Instead of precipitation: snow alone, as mm of water, or cm or in of fresh snow."},
    {0},
};

const Parameter weather_parameters[] = {
    {KEY(WeatherSettings, file, PATH), .required = true, .help = "EPW, SMET or CSV."},
    {KEY(WeatherSettings, start, TEXT),
     .help =
         "Such as \"2023-02-21T17:00\", in the file's own time zone; by default its first record."},
    {KEY(WeatherSettings, end, TEXT),
     .help = "The same; by default after time.duration, or else with the file."},
    {KEY(WeatherSettings, snow_below, NUMBER), RANGE(-100, 100), .unit = "C", .fallback = "1",
     .help =
         "Precipitation is snow below this temperature, and otherwise rain, which is left out."},
    {KEY(WeatherSettings, date_order, CHOICE), CHOICES("auto", "dmy", "mdy"),
     .fallback = "\"auto\"",
     .help = "Whether the day or the month comes first in a date such as 01/02/2023."},
    {KEY(WeatherSettings, columns, GROUP), .members = columns_parameters,
     .help = "Which column is which, where that is not recognised: a heading each, or an object."},
    {0},
};
