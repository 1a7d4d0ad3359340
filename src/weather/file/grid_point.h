/* Which point of a gridded file gives the site's weather. */
#ifndef WEATHER_FILE_GRID_POINT_H
#define WEATHER_FILE_GRID_POINT_H

#include "weather/file/weather_file.h"

/* The nearest to the site or, if that has no place, to the middle of a small grid. Points whose
 * latitude is NaN hold no data. The message does not name the file. */
flurry_status grid_point_choose(GridPoint *point, SiteLocator locator, const Coordinates *points,
                                size_t count, size_t *chosen, flurry_error *error);

/* If the point is a guess, or far from the site. */
void grid_point_warn(WeatherFile *file);

/* From the site; NaN if that is not known. */
double grid_point_kilometres(const GridPoint *point);

Label coordinates_label(Coordinates place); /* "65.25 N, 15.00 E" */

#endif
