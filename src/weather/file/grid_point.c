#include "weather/file/grid_point.h"

#include "base/maths.h"

static const double earth_radius = 6371; /* km */

/* In km. The coarsest reanalyses have points 280 km apart. */
static const double near_enough = 50;
static const double too_far = 250;
static const double widest_for_a_guess = 200; /* from the middle */

static Vec3 direction_of(Coordinates place) {
    const double radius = cos(place.latitude * PI / 180);
    return vec3(radius * cos(place.longitude * PI / 180), radius * sin(place.longitude * PI / 180),
                sin(place.latitude * PI / 180));
}

/* Along the chord. */
static double kilometres_between(Vec3 a, Vec3 b) {
    return earth_radius * vec3_length(vec3_subtract(a, b));
}

double grid_point_kilometres(const GridPoint *point) {
    return point->has_looked_for_site
               ? kilometres_between(direction_of(point->place), direction_of(point->site))
               : NAN;
}

Label coordinates_label(Coordinates place) {
    const double east = remainder(place.longitude, 360);
    return label_format("%.2f %c, %.2f %c", fabs(place.latitude), place.latitude < 0 ? 'S' : 'N',
                        fabs(east), east < 0 ? 'W' : 'E');
}

static bool has_data(Coordinates place) {
    return fabs(place.latitude) <= 90 && fabs(place.longitude) <= 720;
}

/* Returns the distance of the furthest. Of points that are as near, the first is taken. */
static double find_nearest(const Coordinates *points, size_t count, Vec3 target, size_t *chosen) {
    const double metre = 1e-3;
    double least = INFINITY;
    double most = 0;
    for (size_t index = 0; index < count; index++) {
        if (has_data(points[index])) {
            const double distance = kilometres_between(direction_of(points[index]), target);
            most = fmax(most, distance);
            if (distance < least - metre) {
                least = distance;
                *chosen = index;
            }
        }
    }
    return most;
}

flurry_status grid_point_choose(GridPoint *point, SiteLocator locator, const Coordinates *points,
                                size_t count, size_t *chosen, flurry_error *error) {
    Vec3 sum = {0};
    point->choices = 0;
    *chosen = 0;
    for (size_t index = 0; index < count; index++) {
        if (has_data(points[index])) {
            sum = vec3_add(sum, direction_of(points[index]));
            point->choices++;
        }
    }
    if (point->choices == 0) {
        return count == 1
                   ? FLURRY_OK
                   : FAIL(error, FLURRY_BAD_INPUT, "no point of its grid has data and a place");
    }
    if (point->choices > 1 && !point->has_looked_for_site) {
        point->has_looked_for_site = true;
        point->site = (Coordinates){NAN, NAN};
        TRY(locator.locate ? locator.locate(locator.context, &point->site, error) : FLURRY_OK);
    }
    const bool is_guess = !point->has_looked_for_site || isnan(point->site.latitude);
    const double radius = find_nearest(
        points, count,
        is_guess ? vec3_scale(sum, 1 / (double)point->choices) : direction_of(point->site), chosen);
    point->place = points[*chosen];
    if (is_guess && radius > widest_for_a_guess) {
        return FAIL(
            error, FLURRY_BAD_INPUT,
            "it has %zu points, up to %.0f km from their middle, and the site is on no map; "
            "give weather.latitude and weather.longitude",
            point->choices, radius);
    }
    return grid_point_kilometres(point) > too_far
               ? FAIL(error, FLURRY_BAD_INPUT,
                      "its nearest point with data, %s, is %.0f km from the site at %s; "
                      "weather.latitude and weather.longitude choose another place",
                      coordinates_label(point->place).text, grid_point_kilometres(point),
                      coordinates_label(point->site).text)
               : FLURRY_OK;
}

void grid_point_warn(WeatherFile *file) {
    const GridPoint *point = &file->point;
    const double distance = grid_point_kilometres(point);
    if (point->choices > 1 && isnan(distance)) {
        weather_file_warn(file,
                          "the site is on no map, so the middle one of its %zu points is taken, at "
                          "%s; weather.latitude and weather.longitude settle it",
                          point->choices, coordinates_label(point->place).text);
    } else if (distance > near_enough) {
        weather_file_warn(file, "its nearest point with data, %s, is %.0f km from the site",
                          coordinates_label(point->place).text, distance);
    }
}
