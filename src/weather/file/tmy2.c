/* NREL's second typical meteorological years: a line of header, and rows of fixed places. */
#include "weather/file/formats.h"

#include "base/array.h"
#include "io/numbers.h"

#include <stdint.h>
#include <string.h>

enum { RECORD_LENGTH = 142, TIME_FIELDS = 4 };

static const double wind_height = 10;

/* The first character of each, from 1, and their count. The time comes first. */
static const struct {
    int first;
    int length;
} places[] = {{2, 2}, {4, 2}, {6, 2}, {8, 2}, {18, 4}, {68, 4}, {80, 3}, {91, 3}, {96, 3}};

static const FixedColumn fields[MEASURE_COUNT] = {
    [MEASURE_SHORTWAVE] = {"Global Horizontal Radiation", 4, "Wh/m2", 9999},
    [MEASURE_TEMPERATURE] = {"Dry Bulb Temperature", 5, "0.1 C", 9999},
    [MEASURE_HUMIDITY] = {"Relative Humidity", 6, "%", 999},
    [MEASURE_DIRECTION] = {"Wind Direction", 7, "deg", 999},
    [MEASURE_SPEED] = {"Wind Speed", 8, "0.1 m/s", 999},
};

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + strspn(line, "\r\n");
}

bool tmy2_is_format(const char *text) {
    const char *record = next_line(text);
    return *record == ' ' && strspn(record + 1, "0123456789") >= 20 &&
           strcspn(record, "\r\n") == RECORD_LENGTH;
}

/* The header's line stays, empty, and a record that is cut short has one cell. */
static void separate_fields(const char *text, Text *cells) {
    for (const char *line = next_line(text); *line; line = next_line(line)) {
        const bool is_whole = strcspn(line, "\r\n") >= RECORD_LENGTH;
        text_append(cells, is_whole ? "\n" : "\n?");
        for (size_t index = 0; is_whole && index < COUNT_OF(places); index++) {
            text_append(cells, "%.*s\t", places[index].length, line + places[index].first - 1);
        }
    }
}

/* A record is named for the end of its hour. */
static flurry_status read_row(const Table *table, const Row *row, const WeatherRequest *request,
                              const Column *columns, WeatherFile *file, flurry_error *error) {
    double parts[TIME_FIELDS] = {0};
    bool is_sound = true;
    for (size_t index = 0; index < TIME_FIELDS; index++) {
        is_sound = is_sound && number_parse(table_cell(table, row, index), &parts[index]);
    }
    const Date date = {1900 + (int)parts[0], (int)parts[1], (int)parts[2],
                       (parts[3] - 1) * SECONDS_PER_HOUR};
    return is_sound && calendar_has(date) && parts[3] >= 1 && parts[3] <= 24
               ? weather_file_add(file, request, table, row, columns, calendar_moment(date), error)
               : REFUSE_ROW(file, row, error,
                            "expected %d characters that start with a year, month, day and hour",
                            RECORD_LENGTH);
}

flurry_status tmy2_read(const char *text, const WeatherRequest *request, WeatherFile *file,
                        flurry_error *error) {
    Column columns[MEASURE_COUNT];
    file->format = "TMY2";
    file->wind_height = wind_height;
    file->is_typical_year = true;
    TRY(columns_take_fixed(fields, request, file, columns, error));
    Text cells = {0};
    Table table;
    separate_fields(text, &cells);
    flurry_status status = table_split(&table, text_string(&cells), '\t', SIZE_MAX) && !cells.failed
                               ? FLURRY_OK
                               : FAIL_MEMORY(error);
    for (size_t row = 0; !status && row < table.count; row++) {
        status = read_row(&table, &table.rows[row], request, columns, file, error);
    }
    table_free(&table);
    text_free(&cells);
    return status;
}
