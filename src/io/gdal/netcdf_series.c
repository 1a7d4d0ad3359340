/* NetCDF by the CF conventions. The time may have two dimensions, as a forecast's has. Latitude and
 * longitude may have none, one each, or the same one or two. */
#include "base/array.h"
#include "base/units.h"
#include "io/gdal/netcdf_variables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Older downloads of ERA5 keep its final and its provisional months apart along this. */
static const char version_dimension[] = "expver";

static const char upper_air_dimensions[] = "level pressure_level model_level plev isobaricInhPa";

typedef struct Series {
    Netcdf file;
    const NetcdfVariable *time;
    const NetcdfVariable *latitude; /* NULL, like the next, if the file has no place */
    const NetcdfVariable *longitude;
    NetcdfVariable grid; /* only the dimensions of those two */
    size_t point;        /* in the grid */
    size_t versions;
    double *moments;
    double *values; /* by version, variable and time */
} Series;

static bool has_dimension(const NetcdfVariable *variable, const char *name) {
    return netcdf_find_dimension(variable, name) < variable->rank;
}

/* The one with the first of those names; or else the first with that in its unit. */
static const NetcdfVariable *find_coordinate(const Netcdf *file, const char *const *names,
                                             const char *unit) {
    for (; *names; names++) {
        for (size_t index = 0; index < file->count; index++) {
            if (string_equal_any_case(file->variables[index].name.text, *names)) {
                return &file->variables[index];
            }
        }
    }
    for (size_t index = 0; index < file->count; index++) {
        if (string_contains_any_case(file->variables[index].unit, unit)) {
            return &file->variables[index];
        }
    }
    return NULL;
}

static flurry_status read_moments(Series *series) {
    const Netcdf *file = &series->file;
    series->time =
        find_coordinate(file, (const char *const[]){"valid_time", "time", NULL}, " since ");
    Conversion conversion;
    if (!series->time || !string_contains_any_case(series->time->unit, " since ") ||
        !units_convert(series->time->unit, "seconds since 1970-01-01", &conversion)) {
        return FAIL(file->error, FLURRY_BAD_INPUT,
                    "it has no variable of time, with a unit such as \"hours since 1900-01-01\"");
    }
    Text text = {0};
    netcdf_append_attribute(file, series->time, "calendar", &text);
    Label calendar = label_format("%s", text.length ? text.data : "standard");
    text_free(&text);
    if (!word_is_among(string_to_lower(calendar.text), "standard gregorian proleptic_gregorian")) {
        return FAIL(file->error, FLURRY_BAD_INPUT,
                    "its calendar is \"%s\", and only the Gregorian one is known", calendar.text);
    }
    const double count = netcdf_count_values(series->time);
    TRY(series_check_size(count, (double)file->count, file->error));
    TRY(netcdf_read_whole(file, series->time, &series->moments));
    for (size_t index = 0; index < (size_t)count; index++) {
        series->moments[index] = series->moments[index] * conversion.factor + conversion.offset;
    }
    return FLURRY_OK;
}

static void add_to_grid(Series *series, const NetcdfVariable *coordinate) {
    NetcdfVariable *grid = &series->grid;
    for (size_t axis = 0; axis < coordinate->rank && grid->rank < MOST_DIMENSIONS; axis++) {
        const char *name = coordinate->dimensions[axis].text;
        if (!has_dimension(grid, name) && !has_dimension(series->time, name)) {
            grid->dimensions[grid->rank] = coordinate->dimensions[axis];
            grid->sizes[grid->rank++] = coordinate->sizes[axis];
        }
    }
}

/* A point's index along a dimension; 0 along one that is not the grid's. */
static size_t index_along(const NetcdfVariable *grid, size_t point, const char *dimension) {
    for (size_t axis = grid->rank; axis-- > 0; point /= grid->sizes[axis]) {
        if (string_equal(grid->dimensions[axis].text, dimension)) {
            return point % grid->sizes[axis];
        }
    }
    return 0;
}

/* It runs through time, and through nothing else but the grid and the versions. */
static bool is_series(const Series *series, const NetcdfVariable *variable) {
    size_t times = 0;
    for (size_t axis = 0; axis < variable->rank; axis++) {
        const char *name = variable->dimensions[axis].text;
        if (word_is_among(name, upper_air_dimensions)) {
            return false;
        }
        if (has_dimension(series->time, name)) {
            if (netcdf_find_dimension(series->time, name) != times++) {
                return false;
            }
        } else if (variable->sizes[axis] > 1 && !has_dimension(&series->grid, name) &&
                   !string_equal(name, version_dimension)) {
            return false;
        }
    }
    return times == series->time->rank && variable != series->time &&
           variable != series->latitude && variable != series->longitude &&
           !strstr(variable->unit, " since ");
}

/* A variable at its first time, for each point of the grid. `block` has room for as many. */
static flurry_status read_over_grid(const Series *series, const NetcdfVariable *variable,
                                    double *block, double *values) {
    const NetcdfVariable *grid = &series->grid;
    size_t count[MOST_DIMENSIONS];
    size_t strides[MOST_DIMENSIONS] = {0};
    size_t stride = 1;
    for (size_t axis = variable->rank; axis-- > 0;) {
        const size_t place = netcdf_find_dimension(grid, variable->dimensions[axis].text);
        count[axis] = place < grid->rank && !strides[place] ? grid->sizes[place] : 1;
        if (count[axis] > 1) {
            strides[place] = stride;
        }
        stride *= count[axis];
    }
    TRY(netcdf_read(&series->file, variable, (size_t[MOST_DIMENSIONS]){0}, count, block));
    for (size_t point = 0, total = (size_t)netcdf_count_values(grid); point < total; point++) {
        size_t offset = 0;
        for (size_t axis = grid->rank, rest = point; axis-- > 0; rest /= grid->sizes[axis]) {
            offset += rest % grid->sizes[axis] * strides[axis];
        }
        values[point] = block[offset];
    }
    return FLURRY_OK;
}

/* A point has data if some variable has at the first time; if none has, all may have later. */
static flurry_status list_points(const Series *series, size_t count, double *room,
                                 Coordinates *points) {
    double *values = room + count;
    size_t marked = 0;
    for (size_t index = 0; index < series->file.count && marked < count; index++) {
        const NetcdfVariable *variable = &series->file.variables[index];
        if (!is_series(series, variable) ||
            variable->rank < series->time->rank + series->grid.rank) {
            continue;
        }
        TRY(read_over_grid(series, variable, room, values));
        for (size_t point = 0; point < count; point++) {
            marked += !isnan(values[point]) && points[point].latitude == 0;
            points[point].latitude += !isnan(values[point]);
        }
    }
    TRY(read_over_grid(series, series->latitude, room, values));
    for (size_t point = 0; point < count; point++) {
        points[point].latitude = marked == 0 || points[point].latitude > 0 ? values[point] : NAN;
    }
    TRY(read_over_grid(series, series->longitude, room, values));
    for (size_t point = 0; point < count; point++) {
        points[point].longitude = values[point];
    }
    return FLURRY_OK;
}

static flurry_status choose_point(Series *series, PointChooser chooser) {
    const Netcdf *file = &series->file;
    series->latitude =
        find_coordinate(file, (const char *const[]){"latitude", "lat", NULL}, "_north");
    series->longitude =
        find_coordinate(file, (const char *const[]){"longitude", "lon", NULL}, "_east");
    if (!series->latitude || !series->longitude) {
        return FLURRY_OK;
    }
    add_to_grid(series, series->latitude);
    add_to_grid(series, series->longitude);
    TRY(series_check_points(netcdf_count_values(&series->grid), file->error));
    const size_t count = (size_t)netcdf_count_values(&series->grid);
    Coordinates *points = array_new(count, sizeof *points);
    double *room = array_new(2 * count, sizeof *room);
    flurry_status status =
        points && room ? list_points(series, count, room, points) : FAIL_MEMORY(file->error);
    status = status ? status
                    : chooser.choose(chooser.context, points, count, &series->point, file->error);
    free(points);
    free(room);
    return status;
}

static flurry_status read_at_point(const Series *series, const NetcdfVariable *variable,
                                   size_t version, double *values) {
    size_t start[MOST_DIMENSIONS];
    size_t count[MOST_DIMENSIONS];
    for (size_t axis = 0; axis < variable->rank; axis++) {
        const char *name = variable->dimensions[axis].text;
        const bool is_time = has_dimension(series->time, name);
        count[axis] = is_time ? variable->sizes[axis] : 1;
        start[axis] = !is_time && string_equal(name, version_dimension)
                          ? version
                          : index_along(&series->grid, series->point, name);
    }
    return netcdf_read(&series->file, variable, start, count, values);
}

static void append_header(const Series *series, Text *table) {
    static const char *const starts[SERIES_ROWS_OF_HEADER] = {"time", "\nUTC", "\ntime"};
    for (int row = 0; row < SERIES_ROWS_OF_HEADER; row++) {
        text_append(table, "%s", starts[row]);
        for (size_t index = 0; index < series->file.count; index++) {
            const NetcdfVariable *variable = &series->file.variables[index];
            Text standard = {0};
            netcdf_append_attribute(&series->file, variable, "standard_name", &standard);
            const char *cells[] = {variable->name.text, variable->unit, standard.data};
            if (is_series(series, variable)) {
                series_append_text(table, cells[row]);
            }
            text_free(&standard);
        }
    }
}

/* Times without a value are left out. */
static flurry_status append_version(const Series *series, size_t version, Text *table) {
    const size_t times = (size_t)netcdf_count_values(series->time);
    size_t columns = 0;
    for (size_t index = 0; index < series->file.count; index++) {
        const NetcdfVariable *variable = &series->file.variables[index];
        if (is_series(series, variable)) {
            TRY(read_at_point(series, variable, version, series->values + times * columns++));
        }
    }
    if (columns == 0) {
        return FAIL(series->file.error, FLURRY_BAD_INPUT,
                    "no variable runs through time, latitude and longitude alone; weather is read "
                    "near the ground, and not from levels or an ensemble");
    }
    for (size_t time = 0; time < times; time++) {
        bool has_value = false;
        for (size_t column = 0; column < columns; column++) {
            has_value |= !isnan(series->values[column * times + time]);
        }
        if (has_value && !series_append_time(table, series->moments[time])) {
            return FAIL(series->file.error, FLURRY_BAD_INPUT, "value %zu of \"%s\" is not a time",
                        time + 1, series->time->name.text);
        }
        for (size_t column = 0; has_value && column < columns; column++) {
            series_append_number(table, series->values[column * times + time]);
        }
    }
    return FLURRY_OK;
}

static flurry_status read_series(Series *series, PointChooser chooser, Text *table) {
    const Netcdf *file = &series->file;
    TRY(read_moments(series));
    TRY(choose_point(series, chooser));
    series->versions = 1;
    for (size_t index = 0; index < file->count; index++) {
        const NetcdfVariable *variable = &file->variables[index];
        const size_t axis = netcdf_find_dimension(variable, version_dimension);
        series->versions = axis < variable->rank ? variable->sizes[axis] : series->versions;
    }
    const double times = netcdf_count_values(series->time);
    TRY(series_check_size(times * (double)series->versions, (double)file->count, file->error));
    series->values = array_new((size_t)times * file->count, sizeof *series->values);
    if (!series->values) {
        return FAIL_MEMORY(file->error);
    }
    append_header(series, table);
    for (size_t version = 0; version < series->versions; version++) {
        TRY(append_version(series, version, table));
    }
    text_append(table, "\n");
    return FLURRY_OK;
}

flurry_status netcdf_read_series(const char *path, PointChooser chooser, Text *table,
                                 flurry_error *error) {
    Gdal gdal;
    TRY(gdal_begin(&gdal, error));
    Series series = {.file = {.gdal = &gdal, .error = error}};
    flurry_status status = netcdf_open(&series.file, path);
    status = status ? status : read_series(&series, chooser, table);
    free(series.moments);
    free(series.values);
    netcdf_close(&series.file);
    gdal_end(&gdal);
    return status;
}
