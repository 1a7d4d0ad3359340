#include "weather/file/amounts.h"

#include "base/array.h"
#include "weather/file/totals.h"

#include <math.h>
#include <string.h>

/* A routine report may come so much after its minute. */
static const double longest_delay = 3 * SECONDS_PER_MINUTE;

static bool is_water(Measure measure) {
    return measures[measure].dimension == DIMENSION_WATER;
}

/* Files made from TMY3 have a zero without a period for an hour that was not measured. */
static bool is_measured(const WeatherRecord *record) {
    const double sum = record->values[MEASURE_PRECIPITATION];
    return sum > 0 || (sum == 0 && !isnan(record->values[MEASURE_PERIOD]));
}

/* A sum over several hours, less what the records within them have, is shared between its own
 * record and those of them that were not measured. */
static bool spread_long_sums(WeatherFile *file) {
    bool has_some = false;
    for (WeatherRecord *own = file->records; own < file->records + file->count; own++) {
        const double period = own->values[MEASURE_PERIOD] * SECONDS_PER_HOUR;
        double rest = own->values[MEASURE_PRECIPITATION];
        if (!(period > file->interval) || isnan(rest)) {
            continue;
        }
        WeatherRecord *first = own;
        double sharers = 1;
        while (first > file->records && first[-1].moment > own->moment - period &&
               (double)(own - first) < measures[MEASURE_PERIOD].highest) {
            first--;
            rest -= is_measured(first) ? first->values[MEASURE_PRECIPITATION] : 0;
            sharers += !is_measured(first);
        }
        for (; first <= own; first++) {
            if (first == own || !is_measured(first)) {
                first->values[MEASURE_PRECIPITATION] = fmax(rest, 0) / sharers;
                first->values[MEASURE_PERIOD] = 1;
            }
        }
        has_some = true;
    }
    return has_some;
}

/* Water is spread over records that are missing, but a sum of radiation is of one interval. */
static double hours_of(const WeatherFile *file, Measure measure, double seconds) {
    return (is_water(measure) ? seconds : fmin(seconds, file->interval)) / SECONDS_PER_HOUR;
}

static void take_following(WeatherFile *file, Measure measure) {
    for (size_t index = 0; index < file->count; index++) {
        WeatherRecord *record = &file->records[index];
        const double step =
            index + 1 < file->count ? record[1].moment - record->moment : file->interval;
        record->values[measure] /= hours_of(file, measure, step);
    }
}

static void take_preceding(WeatherFile *file, Measure measure) {
    for (WeatherRecord *record = file->records; record + 1 < file->records + file->count;
         record++) {
        const double hours = file->readings[measure].unit.is_sum
                                 ? hours_of(file, measure, record[1].moment - record->moment)
                                 : 1;
        record->values[measure] = record[1].values[measure] / hours;
    }
}

/* The moment from which the record's total runs; `last` is the one before it that has a value. */
static double start_of_total(const WeatherFile *file, Measure measure, Cycle cycle,
                             const WeatherRecord *last, const WeatherRecord *record) {
    const Accumulation accumulation = file->readings[measure].accumulation;
    if (accumulation == ACCUMULATION_RUNNING) {
        return -INFINITY;
    }
    const double start = cycle_start(cycle, record->moment);
    const bool is_late = accumulation == ACCUMULATION_HOURLY && last && last->moment < start &&
                         record->moment <= start + longest_delay;
    return is_late ? start - cycle.period : start;
}

/* A total that wavers counts only when it passes its highest. One that halves has been emptied. */
static void take_total(WeatherFile *file, Measure measure) {
    const Accumulation accumulation = file->readings[measure].accumulation;
    const Cycle cycle = totals_find_cycle(file, measure);
    WeatherRecord *from = file->records;
    WeatherRecord *last = NULL;
    double last_start = NAN;
    double high = 0;
    for (WeatherRecord *record = from + 1; record < file->records + file->count; record++) {
        const double total = record->values[measure];
        if (isnan(total)) {
            continue;
        }
        const double start = start_of_total(file, measure, cycle, last, record);
        while (from + 1 < record && from[1].moment <= start) {
            from++;
        }
        const bool is_unknown =
            !last && start < file->records->moment && accumulation != ACCUMULATION_HOURLY;
        const bool is_emptied = accumulation == ACCUMULATION_RUNNING && total < high / 2;
        high = is_unknown || is_emptied ? total : start == last_start ? high : 0;
        const double since = is_water(measure) ? from->moment : fmax(from->moment, start);
        const double rate = fmax(total - high, 0) * SECONDS_PER_HOUR / (record->moment - since);
        for (; from < record; from++) {
            from->values[measure] = is_unknown && !is_water(measure) ? NAN : rate;
        }
        record->values[measure] = NAN;
        high = fmax(high, total);
        last_start = start;
        last = record;
    }
}

static Label describe(const WeatherFile *file, Measure measure) {
    const ColumnReading *reading = &file->readings[measure];
    if (reading->accumulation <= ACCUMULATION_PRECEDING || !reading->unit.is_sum) {
        return label_format("%s %s", reading->unit.is_sum ? "the sum" : "the rate",
                            reading->accumulation == ACCUMULATION_FOLLOWING
                                ? "until the next record"
                                : "since the last record");
    }
    if (reading->accumulation == ACCUMULATION_RUNNING) {
        return label_format("a running total");
    }
    const int minutes = (int)totals_find_cycle(file, measure).phase / SECONDS_PER_MINUTE;
    return reading->accumulation == ACCUMULATION_HOURLY
               ? label_format("a total that restarts after minute %d", minutes)
               : label_format("a total that restarts daily after %02d:%02d", minutes / 60,
                              minutes % 60);
}

/* Nothing is known of the time after the last record: it is dry, and as bright as before. */
static void take_rates(WeatherFile *file, Measure measure) {
    ColumnReading *reading = &file->readings[measure];
    WeatherRecord *last = &file->records[file->count - 1];
    reading->method = *reading->method.text ? reading->method : describe(file, measure);
    if (reading->accumulation == ACCUMULATION_FOLLOWING) {
        if (reading->unit.is_sum) {
            take_following(file, measure);
        }
    } else {
        if (reading->accumulation == ACCUMULATION_PRECEDING || !reading->unit.is_sum) {
            take_preceding(file, measure);
        } else {
            take_total(file, measure);
        }
        last->values[measure] = is_water(measure) ? 0 : last[-1].values[measure];
    }
    for (WeatherRecord *record = file->records; !is_water(measure) && record <= last; record++) {
        double *rate = &record->values[measure];
        *rate = *rate <= measures[measure].highest ? *rate : NAN;
    }
}

static flurry_status put_record_in_front(WeatherFile *file, flurry_error *error) {
    if (!ARRAY_RESERVE(file->records, file->capacity, file->count + 1)) {
        return FAIL_MEMORY(error);
    }
    memmove(file->records + 1, file->records, file->count++ * sizeof *file->records);
    file->records->moment -= file->interval;
    file->records->line = 0;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        file->records->values[measure] = NAN;
    }
    return FLURRY_OK;
}

/* Some TMY3 files, and the EPW files that were made from them, have tenths of a millimetre. */
static void doubt_cloudbursts(WeatherFile *file) {
    const double cloudburst = 120; /* mm/h */
    const WeatherRecord *wettest = file->records;
    for (const WeatherRecord *record = wettest; record < file->records + file->count; record++) {
        const double rate = record->values[MEASURE_PRECIPITATION];
        wettest = rate > fmax(wettest->values[MEASURE_PRECIPITATION], 0) ? record : wettest;
    }
    if (file->interval >= SECONDS_PER_HOUR && wettest->values[MEASURE_PRECIPITATION] > cloudburst) {
        weather_file_warn(file,
                          "\"%s\" comes to %.0f mm in the hour from %s; is its unit right, or does "
                          "that mark a gap? See weather.missing and weather.columns",
                          file->columns[MEASURE_PRECIPITATION].text,
                          wettest->values[MEASURE_PRECIPITATION],
                          calendar_label(wettest->moment).text);
    }
}

flurry_status amounts_to_rates(WeatherFile *file, flurry_error *error) {
    ColumnReading *precipitation = &file->readings[MEASURE_PRECIPITATION];
    if (weather_file_has(file, MEASURE_PERIOD) && precipitation->unit.is_sum &&
        precipitation->accumulation <= ACCUMULATION_PRECEDING && spread_long_sums(file)) {
        precipitation->is_settled = true;
        precipitation->method = label_format("each sum spread over the hours that it covers");
    }
    TRY(totals_settle(file, error));
    TRY(put_record_in_front(file, error));
    bool is_needed = false;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (measure_is_amount(measure) && weather_file_has(file, measure)) {
            take_rates(file, measure);
            is_needed |= is_water(measure) && file->records->values[measure] > 0;
        }
    }
    doubt_cloudbursts(file);
    if (!is_needed) {
        memmove(file->records, file->records + 1, --file->count * sizeof *file->records);
    }
    return FLURRY_OK;
}
