#include "weather/file/records.h"

#include "base/array.h"
#include "base/maths.h"
#include "weather/file/formats.h"

#include <math.h>
#include <stdlib.h>

enum { MONTHS = 12 };

/* A clock that is put back repeats an hour. */
static const double longest_repeat = SECONDS_PER_HOUR;

/* A month's first midnight may be 24:00 of the month before, in that one's year. */
static bool starts_month(Date date) {
    return date.day == 1 && date.seconds == 0;
}

/* Each month is of one year, and somewhere the days run on from one month to the next while the
 * year changes. Twelve months in a row, as from July to June, are like that too. */
static bool is_typical_year(const WeatherFile *file) {
    struct {
        int year, first_day, last_day;
    } months[MONTHS] = {0};
    int earliest = MONTHS * 10000;
    int latest = 0;
    for (size_t index = 0; index < file->count; index++) {
        const Date date = calendar_date(file->records[index].moment);
        const int month = date.month - 1;
        if (starts_month(date) && file->count > 1 &&
            fabs(file->records[index ? index - 1 : 1].moment - file->records[index].moment) <
                SECONDS_PER_DAY) {
            continue;
        }
        if (months[month].year && months[month].year != date.year) {
            return false;
        }
        months[month].first_day =
            months[month].year ? min_int(months[month].first_day, date.day) : date.day;
        months[month].last_day = max_int(months[month].last_day, date.day);
        months[month].year = date.year;
        earliest = min_int(earliest, MONTHS * date.year + month);
        latest = max_int(latest, MONTHS * date.year + month);
    }
    bool is_spliced = false;
    for (int month = 1; month < MONTHS; month++) {
        is_spliced |= months[month - 1].last_day >= 28 && months[month].first_day == 1 &&
                      months[month - 1].year != months[month].year;
    }
    return is_spliced && latest - earliest != MONTHS - 1;
}

/* That of its first record or the next, unless it has a 29 February. */
static void give_one_year(WeatherFile *file) {
    int year = calendar_date(file->records[0].moment).year;
    year += calendar_has((Date){year, 2, 29, 0});
    for (size_t index = 0; index < file->count; index++) {
        const Date date = calendar_date(file->records[index].moment);
        year = date.month == 2 && date.day == 29 && date.seconds > 0 ? date.year : year;
    }
    double last = NAN;
    for (size_t index = 0; index < file->count; index++) {
        const double moment = file->records[index].moment;
        Date date = calendar_date(moment);
        const bool ends_year = date.month == 1 && starts_month(date) && moment > last &&
                               moment - last < SECONDS_PER_DAY;
        date.year = min_int(year + ends_year, 9999);
        file->records[index].moment = calendar_moment(date);
        last = moment;
    }
}

static int compare_records(const void *first, const void *second) {
    const WeatherRecord *a = first;
    const WeatherRecord *b = second;
    return a->moment != b->moment ? (a->moment > b->moment) - (a->moment < b->moment)
                                  : (a->line > b->line) - (a->line < b->line);
}

/* Fills the gaps of the first from the second. False if they differ in a value that both have. */
static bool join(WeatherRecord *kept, const WeatherRecord *other) {
    bool agree = true;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        double *value = &kept->values[measure];
        agree = agree && !islessgreater(*value, other->values[measure]);
        *value = isnan(*value) ? other->values[measure] : *value;
    }
    return agree;
}

static flurry_status refuse_repeat(const WeatherFile *file, const WeatherRecord *kept,
                                   const WeatherRecord *record, flurry_error *error) {
    const Label where = file->lacks_lines ? (Label){0} : label_format(" on line %zu", kept->line);
    return REFUSE_ROW(
        file, record, error,
        "%s was given%s already, and it is not the first time to come twice. Keep one "
        "station's records, each with its time of day",
        calendar_label(record->moment).text, where.text);
}

/* Records that share a time must agree, but for one hour in a while: more would be two stations. An
 * airport also corrects some of its reports. */
static flurry_status join_repeats(WeatherFile *file, flurry_error *error) {
    const double usual_while = 30 * SECONDS_PER_DAY;
    size_t corrections = file->is_airport ? file->count / 20 : 0;
    double first_clash = -INFINITY;
    size_t kept = 1;
    size_t clashes = 0; /* with the last that was kept */
    for (size_t index = 1; index < file->count; index++) {
        const WeatherRecord *record = &file->records[index];
        WeatherRecord *last = &file->records[kept - 1];
        if (record->moment != last->moment) {
            file->records[kept++] = *record;
            clashes = 0;
        } else if (join(last, record)) {
            continue;
        } else if (corrections > 0) {
            corrections--;
        } else if (clashes++ == 0 && record->moment > first_clash + usual_while) {
            first_clash = record->moment;
            const Label which = file->lacks_lines
                                    ? label_format("two records")
                                    : label_format("lines %zu and %zu", last->line, record->line);
            weather_file_warn(file, "%s are both of %s; the first is used", which.text,
                              calendar_label(record->moment).text);
        } else if (record->moment >= first_clash + longest_repeat || clashes > 1) {
            return refuse_repeat(file, last, record, error);
        }
    }
    file->count = kept;
    return FLURRY_OK;
}

static int compare_numbers(const void *first, const void *second) {
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static flurry_status find_interval(WeatherFile *file, flurry_error *error) {
    double *steps = array_new(file->count, sizeof *steps);
    if (!steps) {
        return FAIL_MEMORY(error);
    }
    for (size_t index = 0; index + 1 < file->count; index++) {
        steps[index] = file->records[index + 1].moment - file->records[index].moment;
    }
    qsort(steps, file->count - 1, sizeof *steps, compare_numbers);
    file->interval = steps[(file->count - 2) / 2];
    free(steps);
    return FLURRY_OK;
}

flurry_status records_put_in_order(WeatherFile *file, flurry_error *error) {
    if (file->count > 1) {
        file->is_typical_year = file->is_typical_year || is_typical_year(file);
        if (file->is_typical_year) {
            give_one_year(file);
        }
        qsort(file->records, file->count, sizeof *file->records, compare_records);
        TRY(join_repeats(file, error));
    }
    return file->count > 1 ? find_interval(file, error)
                           : FAIL(error, FLURRY_BAD_INPUT,
                                  "%s: it has %s record, and weather needs at least two",
                                  file->path, file->count ? "only one" : "no");
}

void records_wrap_year(WeatherFile *file, double moment) {
    const double latest = file->records[file->count - 1].moment;
    size_t kept = 0;
    for (size_t index = 0; index < file->count; index++) {
        WeatherRecord record = file->records[index];
        const bool is_moved = record.moment < moment;
        Date date = calendar_date(record.moment);
        const bool is_leap_day = date.month == 2 && date.day == 29;
        date.year++;
        record.moment = is_moved ? calendar_moment(date) : record.moment;
        if (!is_moved || (record.moment > latest && !is_leap_day)) {
            file->records[kept++] = record;
        }
    }
    file->count = kept;
    qsort(file->records, file->count, sizeof *file->records, compare_records);
}
