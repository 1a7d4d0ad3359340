/* EnergyPlus weather: eight lines of header, and then rows of fixed fields. */
#include "weather/file/formats.h"

#include "io/numbers.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { YEAR, MONTH, DAY, HOUR, MINUTE, TIME_FIELDS };

/* Of the line DATA PERIODS. */
enum { RECORDS_PER_HOUR = 2 };

static const double wind_height = 10;

static const struct {
    const char *name;
    size_t index;
    double gap;
} fields[MEASURE_COUNT] = {
    [MEASURE_SPEED] = {"Wind Speed", 21, 999},
    [MEASURE_DIRECTION] = {"Wind Direction", 20, 999},
    [MEASURE_TEMPERATURE] = {"Dry Bulb Temperature", 6, 99.9},
    [MEASURE_PRECIPITATION] = {"Liquid Precipitation Depth", 33, 999},
};

static flurry_status choose_columns(const WeatherRequest *request, WeatherFile *file,
                                    Column columns[MEASURE_COUNT], flurry_error *error) {
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const ColumnRequest *asked = &request->columns[measure];
        if (asked->unit || (asked->name && !column_is_declined(asked))) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s: an EPW file's columns and units are fixed, so weather.columns.%s can "
                        "only be \"none\"",
                        file->path, measure_key(measure));
        }
        if (fields[measure].name && !asked->name) {
            columns[measure] =
                (Column){true, fields[measure].index, {.factor = 1}, fields[measure].gap};
            file->columns[measure] = label_format("%s", fields[measure].name);
        }
    }
    return FLURRY_OK;
}

/* A record is named for the end of its interval: hour 1 starts at midnight. */
static bool read_date(const Table *table, const Row *row, double per_hour, Date *date) {
    double numbers[TIME_FIELDS];
    for (size_t field = 0; field < TIME_FIELDS; field++) {
        if (!number_parse(table_cell(table, row, field), &numbers[field]) || numbers[field] < 0 ||
            numbers[field] > 9999) {
            return false;
        }
    }
    const double minutes = per_hour > 1 ? numbers[MINUTE] - 60 / per_hour : 0;
    *date = (Date){(int)numbers[YEAR], (int)numbers[MONTH], (int)numbers[DAY],
                   ((numbers[HOUR] - 1) * 60 + minutes) * SECONDS_PER_MINUTE};
    return calendar_has(*date) && numbers[HOUR] >= 1 && numbers[HOUR] <= 24;
}

/* A typical year is put together from the months of several, and has no 29 February. */
static void give_one_year(WeatherFile *file) {
    for (size_t index = 1; index < file->count; index++) {
        const double step = file->records[index].moment - file->records[index - 1].moment;
        file->is_typical_year = file->is_typical_year || fabs(step) > 300.0 * SECONDS_PER_DAY;
    }
    int year = file->is_typical_year ? calendar_date(file->records[0].moment).year : 0;
    year += calendar_has((Date){year, 2, 29, 0});
    for (size_t index = 0; file->is_typical_year && index < file->count; index++) {
        Date date = calendar_date(file->records[index].moment);
        date.year = year;
        file->records[index].moment = calendar_moment(date);
    }
}

static flurry_status read_rows(const Table *table, const Column columns[MEASURE_COUNT],
                               WeatherFile *file, flurry_error *error) {
    const Row *row = table->rows;
    const Row *end = table->rows + table->count;
    while (row < end && !string_equal_any_case(table_cell(table, row, 0), "DATA PERIODS")) {
        row++;
    }
    if (row == end) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: this EPW file is cut short: its header has no line DATA PERIODS",
                    file->path);
    }
    double per_hour = 1;
    number_parse(table_cell(table, row, RECORDS_PER_HOUR), &per_hour);
    for (const Row *first = ++row; row < end; row++) {
        Date date;
        if (!read_date(table, row, per_hour, &date)) {
            return REFUSE_ROW(file, row, error,
                              "expected a year, month, day, hour and minute, but found \"%.40s\"",
                              table_cell(table, row, 0));
        }
        const size_t width = table_width(table, row);
        if (width <= fields[MEASURE_SPEED].index || (!row->is_ended && row->count < first->count)) {
            return REFUSE_ROW(file, row, error, "this record is cut short, at %zu fields", width);
        }
        TRY(weather_file_add(file, table, row, columns, calendar_moment(date), error));
    }
    give_one_year(file);
    return FLURRY_OK;
}

/* A spreadsheet saves the file with a separator of its own. */
static char separator_of(const char *text) {
    const char *mark = strpbrk(text, ",;\t|");
    if (mark) {
        return *mark;
    }
    return ',';
}

flurry_status epw_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                       flurry_error *error) {
    Column columns[MEASURE_COUNT] = {0};
    file->format = "EPW";
    file->wind_height = wind_height;
    TRY(choose_columns(request, file, columns, error));
    Table table;
    const flurry_status status = table_split(&table, text, separator_of(text), SIZE_MAX)
                                     ? read_rows(&table, columns, file, error)
                                     : FAIL_MEMORY(error);
    table_free(&table);
    return status;
}
