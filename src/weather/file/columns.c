/* Which of a CSV file's columns holds each measure, and in what unit. */
#include "weather/file/spreadsheet.h"

#include "io/numbers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* No temperature on Earth is this high in degrees, nor so low in kelvin. */
static const double surely_kelvin = 150;

/* Open-Meteo reckons 7 cm of snow to 10 mm of water, where others reckon 10. */
static const double open_meteo_snow = 10.0 / 7;

typedef struct Choice {
    int sureness;
    size_t column;
    size_t rival; /* as sure; or NO_COLUMN */
    Heading heading;
} Choice;

static const char *heading_at(const Spreadsheet *sheet, size_t column) {
    return table_cell(&sheet->table, sheet->header, column);
}

flurry_status sheet_refuse_header(const Spreadsheet *sheet, const char *format, ...) {
    char cause[sizeof(flurry_error) / 2];
    FORMAT_INTO(cause, format);
    Text list = {0};
    for (size_t column = 0; column < table_width(&sheet->table, sheet->header); column++) {
        text_append(&list, "%s\"%.60s\"", column ? ", " : "", heading_at(sheet, column));
    }
    const flurry_status status = REFUSE_ROW(sheet->file, sheet->header, sheet->error,
                                            "%s. The columns are %s", cause, text_string(&list));
    text_free(&list);
    return status;
}

static Choice choose(const Spreadsheet *sheet, Measure measure) {
    const ColumnRequest *asked = &sheet->request->columns[measure];
    Choice best = {0};
    for (size_t column = 0; !column_is_declined(asked) && column < sheet->header->count; column++) {
        Heading heading = heading_read(heading_at(sheet, column), measure);
        const int match = heading_match(&heading, measure);
        const int sureness =
            asked->name ? heading_answers_to(heading_at(sheet, column), asked->name) : match;
        if (sureness > best.sureness) {
            best = (Choice){sureness, column, NO_COLUMN, heading};
        } else if (sureness == best.sureness) {
            best.rival = column;
        }
    }
    return best;
}

int sheet_count_measures(const Spreadsheet *sheet) {
    int count = 0;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        count += choose(sheet, measure).sureness > 0;
    }
    return count;
}

static double first_number(const Spreadsheet *sheet, size_t column, const char **unit) {
    const Table *table = &sheet->table;
    for (const Row *row = sheet->first; row < table->rows + table->count; row++) {
        double number = 0;
        const char *rest = number_scan(table_cell(table, row, column), &number);
        if (rest && fabs(number) < 999) {
            *unit = rest;
            return number;
        }
    }
    return NAN;
}

/* The user's; else the heading's; else one beneath it, or beside the numbers. "" for none. */
static const char *stated_unit(const Spreadsheet *sheet, Measure measure, const Choice *choice) {
    const char *unit = sheet->request->columns[measure].unit;
    unit = unit ? unit : choice->heading.unit.text;
    for (const Row *row = sheet->header + 1; !*unit && row < sheet->first; row++) {
        const char *cell = table_cell(&sheet->table, row, choice->column);
        double number = 0;
        unit = *spelling_of(cell, strlen(cell)).text && !number_parse(cell, &number) ? cell : "";
    }
    if (!*unit) {
        const double number = first_number(sheet, choice->column, &unit);
        unit = !*unit && measure == MEASURE_TEMPERATURE && number > surely_kelvin ? "K" : unit;
    }
    return unit;
}

static flurry_status take_unit(Spreadsheet *sheet, Measure measure, const Choice *choice) {
    const char *heading = heading_at(sheet, choice->column);
    const char *key = measure_key(measure);
    const char *name = stated_unit(sheet, measure, choice);
    Unit *unit = &sheet->columns[measure].unit;
    if (!unit_find(measure, *name ? name : unit_own(measure), unit)) {
        return REFUSE_ROW(sheet->file, sheet->header, sheet->error,
                          "%s: \"%s\" is not a known unit of %s. Give weather.columns.%s as "
                          "{\"name\": \"%s\", \"unit\": ...}, with one of %s",
                          heading, name, measure_title(measure), key, heading,
                          unit_choices(measure));
    }
    if (!*name && measure != MEASURE_DIRECTION) {
        weather_file_warn(sheet->file,
                          "\"%s\" has no unit, and is taken to be in %s; weather.columns.%s.unit "
                          "settles it",
                          heading, unit_own(measure), key);
    }
    if (unit->is_depth) {
        const char *corner = table_cell(&sheet->table, sheet->table.rows, 3);
        const double ratio = string_equal(corner, "utc_offset_seconds") ? open_meteo_snow : 1;
        unit->factor *= ratio;
        weather_file_warn(sheet->file, "\"%s\" is taken as fresh snow of %.0f kg/m3", heading,
                          100 * ratio);
    }
    return FLURRY_OK;
}

static flurry_status choose_column(Spreadsheet *sheet, Measure measure) {
    const ColumnRequest *asked = &sheet->request->columns[measure];
    const Choice choice = choose(sheet, measure);
    if (!choice.sureness && asked->name && !column_is_declined(asked)) {
        return sheet_refuse_header(sheet, "weather.columns.%s: there is no column \"%s\"",
                                   measure_key(measure), asked->name);
    }
    if (!choice.sureness) {
        return measure != MEASURE_SPEED || asked->name
                   ? FLURRY_OK
                   : sheet_refuse_header(
                         sheet, "no column is known to be the wind speed. Name it, and any "
                                "direction, temperature and precipitation, in weather.columns, "
                                "such as {\"speed\": {\"name\": ..., \"unit\": \"m/s\"}}");
    }
    if (choice.rival != NO_COLUMN) {
        return sheet_refuse_header(
            sheet, "both \"%s\" and \"%s\" could be the %s; name one as weather.columns.%s",
            heading_at(sheet, choice.column), heading_at(sheet, choice.rival),
            measure_title(measure), measure_key(measure));
    }
    sheet->columns[measure] = (Column){.present = true, .index = choice.column, .gap = NAN};
    sheet->file->columns[measure] = label_format("%s", heading_at(sheet, choice.column));
    if (measure == MEASURE_SPEED) {
        sheet->file->wind_height = choice.heading.height;
    }
    return take_unit(sheet, measure, &choice);
}

/* Snowfall stands in for precipitation, where the user names it or there is no other. */
flurry_status sheet_choose_columns(Spreadsheet *sheet) {
    const ColumnRequest *snowfall = &sheet->request->columns[MEASURE_SNOWFALL];
    const bool wants_snowfall = snowfall->name && !column_is_declined(snowfall);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const bool needless = measure == MEASURE_SNOWFALL
                                  ? sheet->columns[MEASURE_PRECIPITATION].present
                                  : measure == MEASURE_PRECIPITATION && wants_snowfall;
        TRY(needless ? FLURRY_OK : choose_column(sheet, measure));
    }
    return FLURRY_OK;
}
