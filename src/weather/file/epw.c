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

static const FixedColumn fields[MEASURE_COUNT] = {
    [MEASURE_SPEED] = {"Wind Speed", 21, "m/s", 999},
    [MEASURE_DIRECTION] = {"Wind Direction", 20, "deg", 999},
    [MEASURE_TEMPERATURE] = {"Dry Bulb Temperature", 6, "C", 99.9},
    [MEASURE_PRECIPITATION] = {"Liquid Precipitation Depth", 33, "mm", 999},
    [MEASURE_PERIOD] = {"Liquid Precipitation Quantity", 34, "h", 99},
    [MEASURE_HUMIDITY] = {"Relative Humidity", 8, "%", 999},
    [MEASURE_SHORTWAVE] = {"Global Horizontal Radiation", 13, "W/m2", 9999},
    [MEASURE_LONGWAVE] = {"Horizontal Infrared Radiation Intensity", 12, "W/m2", 9999},
};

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

/* A typical year is put together from the months of several. */
static bool skips_years(const WeatherFile *file) {
    bool skips = false;
    for (size_t index = 1; index < file->count; index++) {
        const double step = file->records[index].moment - file->records[index - 1].moment;
        skips = skips || fabs(step) > 300.0 * SECONDS_PER_DAY;
    }
    return skips;
}

static flurry_status read_rows(const Table *table, const WeatherRequest *request,
                               const Column columns[MEASURE_COUNT], WeatherFile *file,
                               flurry_error *error) {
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
        TRY(weather_file_add(file, request, table, row, columns, calendar_moment(date), error));
    }
    file->is_typical_year = skips_years(file);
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
    Column columns[MEASURE_COUNT];
    file->format = "EPW";
    file->wind_height = wind_height;
    TRY(columns_take_fixed(fields, request, file, columns, error));
    Table table;
    const flurry_status status = table_split(&table, text, separator_of(text), SIZE_MAX)
                                     ? read_rows(&table, request, columns, file, error)
                                     : FAIL_MEMORY(error);
    table_free(&table);
    return status;
}
