/* Which of a table's columns holds each measure. */
#include "weather/file/table/spreadsheet.h"

#include "base/array.h"

typedef struct Choice {
    int sureness;
    size_t column;
    size_t rival; /* as sure; or NO_COLUMN */
    Heading heading;
} Choice;

flurry_status sheet_refuse_header(const Spreadsheet *sheet, const char *format, ...) {
    char cause[sizeof(flurry_error) / 2];
    FORMAT_INTO(cause, format);
    const Row *top = sheet_top(sheet);
    Text list = {0};
    for (size_t column = 0; column < table_width(&sheet->table, top); column++) {
        const char *cell = table_cell(&sheet->table, top, column);
        text_append(&list, "%s\"%.*s\"", column ? ", " : "", (int)string_fit(cell, 60), cell);
    }
    const flurry_status status = REFUSE_ROW(
        sheet->file, top, sheet->error, "%s. %s %s", cause,
        sheet->header ? "The columns are" : "There is no header, so give numbers, from 1, among",
        text_string(&list));
    text_free(&list);
    return status;
}

/* A variable that has a name of its own may also have a standard one, which counts for less. */
static Heading read_heading(const Spreadsheet *sheet, size_t column, Measure measure) {
    const char *text = sheet_heading(sheet, column);
    Heading heading = heading_read(text, measure, false);
    if (!heading.name && sheet->dialect == DIALECT_SERIES) {
        const double height = heading.height;
        heading = heading_read(table_cell(&sheet->table, sheet->first - 1, column), measure, false);
        heading.is_plain = false;
        heading.height = height;
        heading.is_standard = true;
    }
    return heading;
}

static Choice choose(const Spreadsheet *sheet, Measure measure) {
    const ColumnRequest *asked = &sheet->request->columns[measure];
    Choice best = {.rival = NO_COLUMN};
    for (size_t column = 0; !column_is_declined(asked) && column < sheet_top(sheet)->count;
         column++) {
        const Heading heading =
            column_is_named(asked) ? (Heading){0} : read_heading(sheet, column, measure);
        const int sureness =
            asked->name.text ? heading_answers_to(sheet_heading(sheet, column), asked->name.text)
            : column_is_named(asked) ? asked->name.number == (double)column + 1
                                     : heading_sureness(&heading, measure);
        if (sureness > best.sureness) {
            best = (Choice){sureness, column, NO_COLUMN, heading};
        } else if (sureness == best.sureness) {
            best.rival = column;
        }
    }
    if (best.sureness && column_is_named(asked)) {
        best.heading = heading_read(sheet_heading(sheet, best.column), measure, true);
    }
    return best;
}

/* A number is no sign of a header. */
static bool is_named_in_header(const Spreadsheet *sheet, Measure measure) {
    return sheet->request->columns[measure].name.number == 0 && choose(sheet, measure).sureness > 0;
}

static bool has_components(const Spreadsheet *sheet) {
    return choose(sheet, MEASURE_EASTWARD).sureness && choose(sheet, MEASURE_NORTHWARD).sureness;
}

int sheet_count_measures(const Spreadsheet *sheet) {
    int count =
        is_named_in_header(sheet, MEASURE_EASTWARD) && is_named_in_header(sheet, MEASURE_NORTHWARD);
    for (Measure measure = 0; measure <= MEASURE_SNOWFALL; measure++) {
        count += is_named_in_header(sheet, measure);
    }
    return count;
}

bool sheet_names_wind(const Spreadsheet *sheet) {
    return choose(sheet, MEASURE_SPEED).sureness || has_components(sheet);
}

static flurry_status choose_column(Spreadsheet *sheet, Measure measure) {
    const ColumnRequest *asked = &sheet->request->columns[measure];
    const MeasureSpec *spec = &measures[measure];
    const Choice choice = choose(sheet, measure);
    if (!choice.sureness) {
        return column_is_named(asked) && !sheet->file->is_archive
                   ? sheet_refuse_header(sheet, "weather.columns.%s: there is no column %s",
                                         spec->key, column_label(asked->name).text)
                   : FLURRY_OK;
    }
    const char *heading = sheet_heading(sheet, choice.column);
    const bool may_drop =
        !column_is_named(asked) && !asked->unit &&
        (spec->is_optional || (!choice.heading.is_plain && spec->dimension != DIMENSION_SPEED));
    if (choice.rival != NO_COLUMN && may_drop) {
        weather_file_warn(sheet->file,
                          "both \"%s\" and \"%s\" could be the %s, so neither is read; "
                          "weather.columns.%s can name one",
                          heading, sheet_heading(sheet, choice.rival), spec->title, spec->key);
        return FLURRY_OK;
    }
    if (choice.rival != NO_COLUMN) {
        return sheet_refuse_header(
            sheet, "both \"%s\" and \"%s\" could be the %s; name one as weather.columns.%s",
            heading, sheet_heading(sheet, choice.rival), spec->title, spec->key);
    }
    sheet->columns[measure] =
        (Column){.present = true,
                 .index = choice.column,
                 .name = *heading ? label_format("%s", heading)
                                  : label_format("column %zu", choice.column + 1)};
    const bool gives_speed = measure == MEASURE_SPEED || (measure == MEASURE_EASTWARD &&
                                                          !sheet->columns[MEASURE_SPEED].present);
    if (gives_speed && choice.heading.height > 0) {
        sheet->file->wind_height = choice.heading.height;
    }
    return sheet_take_reading(sheet, measure, &choice.heading, may_drop);
}

/* Some measures stand in for others, where the user names them or the others are lacking. */
static bool is_needless(const Spreadsheet *sheet, Measure measure) {
    const ColumnRequest *asked = sheet->request->columns;
    const Column *columns = sheet->columns;
    if (column_is_named(&asked[measure])) {
        return measure == MEASURE_PRECIPITATION && column_is_named(&asked[MEASURE_SNOWFALL]);
    }
    switch (measure) {
    case MEASURE_SPEED:
    case MEASURE_DIRECTION:
        return column_is_named(&asked[MEASURE_EASTWARD]);
    case MEASURE_EASTWARD:
    case MEASURE_NORTHWARD:
        return (columns[MEASURE_SPEED].present && columns[MEASURE_DIRECTION].present) ||
               !has_components(sheet);
    case MEASURE_PRECIPITATION:
        return column_is_named(&asked[MEASURE_SNOWFALL]);
    case MEASURE_SNOWFALL:
    case MEASURE_RAINFALL:
        return columns[MEASURE_PRECIPITATION].present;
    case MEASURE_HUMIDITY:
        return column_is_named(&asked[MEASURE_DEW_POINT]);
    case MEASURE_DEW_POINT:
        return columns[MEASURE_HUMIDITY].present;
    default:
        return false;
    }
}

flurry_status sheet_choose_columns(Spreadsheet *sheet) {
    static const Measure order[] = {MEASURE_SPEED,     MEASURE_DIRECTION,     MEASURE_EASTWARD,
                                    MEASURE_NORTHWARD, MEASURE_TEMPERATURE,   MEASURE_HUMIDITY,
                                    MEASURE_DEW_POINT, MEASURE_PRECIPITATION, MEASURE_PERIOD,
                                    MEASURE_SNOWFALL,  MEASURE_RAINFALL,      MEASURE_SHORTWAVE,
                                    MEASURE_LONGWAVE};
    _Static_assert(COUNT_OF(order) == MEASURE_COUNT, "each measure has its turn");
    if (!sheet_names_wind(sheet) && !sheet->file->is_archive &&
        !sheet->request->columns[MEASURE_SPEED].name.text &&
        !column_is_named(&sheet->request->columns[MEASURE_SPEED])) {
        return sheet_refuse_header(
            sheet, "no column is known to be the wind speed. Name it, and any direction, "
                   "temperature and precipitation, in weather.columns, such as {\"speed\": "
                   "{\"name\": ..., \"unit\": \"m/s\"}}");
    }
    for (size_t turn = 0; turn < COUNT_OF(order); turn++) {
        TRY(is_needless(sheet, order[turn]) ? FLURRY_OK : choose_column(sheet, order[turn]));
    }
    return FLURRY_OK;
}
