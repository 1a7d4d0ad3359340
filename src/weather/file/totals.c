#include "weather/file/totals.h"

#include <math.h>

/* So many steps without a fall, and so many rises among them, do not come by chance. */
enum { TELLING_HOLDS = 12, TELLING_RISES = 6, HOLDS_FOR_A_STRAY = 50, MINUTES = 60 };

/* The steps from one value to the next. */
typedef struct Trend {
    size_t holds;   /* within a cycle, from something to no less */
    size_t rises;   /* of those, to more */
    size_t strays;  /* within a cycle, to less */
    size_t resets;  /* into a new cycle, to less */
    size_t carries; /* into a new cycle, from something to no less */
} Trend;

typedef enum Verdict { VERDICT_NONE, VERDICT_DOUBT, VERDICT_SUMS, VERDICT_DAILY } Verdict;

double cycle_start(Cycle cycle, double moment) {
    return (ceil((moment - cycle.phase) / cycle.period) - 1) * cycle.period + cycle.phase;
}

static double value_at(const WeatherFile *file, Measure measure, size_t index) {
    return file->records[index].values[measure];
}

/* The first record from `index` on that has a value; the count if none has. */
static size_t next_value(const WeatherFile *file, Measure measure, size_t index) {
    while (index < file->count && isnan(value_at(file, measure, index))) {
        index++;
    }
    return index;
}

static double greatest_of(const WeatherFile *file, Measure measure) {
    double greatest = 0;
    for (size_t index = 0; index < file->count; index++) {
        greatest = fmax(greatest, value_at(file, measure, index));
    }
    return greatest;
}

/* What packing in 16 bits may add to a value or take from it. */
static double noise_of(const WeatherFile *file, Measure measure) {
    return 0.002 + 1e-4 * greatest_of(file, measure);
}

static Trend trend_of(const WeatherFile *file, Measure measure, Cycle cycle) {
    const double noise = noise_of(file, measure);
    Trend trend = {0};
    for (size_t last = next_value(file, measure, 0), index;
         (index = next_value(file, measure, last + 1)) < file->count; last = index) {
        const double before = value_at(file, measure, last);
        const double change = value_at(file, measure, index) - before;
        const bool is_new =
            file->records[last].moment <= cycle_start(cycle, file->records[index].moment);
        if (change < -noise) {
            ++*(is_new ? &trend.resets : &trend.strays);
        } else if (before > noise) {
            ++*(is_new ? &trend.carries : &trend.holds);
            trend.rises += !is_new && change > noise;
        }
    }
    return trend;
}

/* The time of day after which most falls come, by Boyer and Moore's vote; or midnight. */
static Cycle find_day(const WeatherFile *file, Measure measure) {
    const double noise = noise_of(file, measure);
    const Cycle midnight = {SECONDS_PER_DAY, 0};
    Cycle best = midnight;
    size_t lead = 0;
    for (size_t last = next_value(file, measure, 0), index;
         (index = next_value(file, measure, last + 1)) < file->count; last = index) {
        if (value_at(file, measure, index) < value_at(file, measure, last) - noise) {
            const double phase = calendar_date(file->records[last].moment).seconds;
            best.phase = lead == 0 ? phase : best.phase;
            lead = phase == best.phase ? lead + 1 : lead - 1;
        }
    }
    return trend_of(file, measure, best).strays < trend_of(file, measure, midnight).strays
               ? best
               : midnight;
}

/* The minute of the routine report is the commonest, and the total falls after it. Of equals it is
 * the last that is not one of the reports of every fifth minute. */
static Cycle find_hour(const WeatherFile *file, Measure measure) {
    double votes[MINUTES] = {0};
    for (size_t index = next_value(file, measure, 0), next; index < file->count; index = next) {
        next = next_value(file, measure, index + 1);
        const bool falls =
            next < file->count && value_at(file, measure, next) < value_at(file, measure, index);
        const int seconds = (int)calendar_date(file->records[index].moment).seconds;
        votes[seconds / SECONDS_PER_MINUTE % MINUTES] += 1 + falls;
    }
    int best = 0;
    for (int minute = 0; minute < MINUTES; minute++) {
        votes[minute] *= minute % 5 ? 1.1 : 1;
        best = votes[minute] >= votes[best] ? minute : best;
    }
    return (Cycle){SECONDS_PER_HOUR, best * SECONDS_PER_MINUTE};
}

Cycle totals_find_cycle(const WeatherFile *file, Measure measure) {
    return file->readings[measure].accumulation == ACCUMULATION_HOURLY ? find_hour(file, measure)
                                                                       : find_day(file, measure);
}

/* A gauge that weighs its catch wavers, and is seldom emptied. */
static bool looks_like_gauge(const WeatherFile *file, Measure measure) {
    const size_t holds_for_an_emptying = 200;
    const double noise = noise_of(file, measure);
    Trend trend = {0};
    double high = 0;
    for (size_t index = next_value(file, measure, 0); index < file->count;
         index = next_value(file, measure, index + 1)) {
        const double value = value_at(file, measure, index);
        const bool falls = value < 0.9 * high - noise;
        trend.resets += falls;
        trend.holds += !falls && high > noise;
        trend.rises += high > noise && value > high + noise;
        high = falls ? value : fmax(high, value);
    }
    return trend.holds >= TELLING_HOLDS && trend.rises >= TELLING_RISES &&
           trend.resets * holds_for_an_emptying <= trend.holds;
}

/* ERA5's sums are of the hour before; ERA5-Land's run from 00 UTC, which has the day before. */
static Verdict judge_ecmwf(const WeatherFile *file, Measure measure, Trend trend) {
    const bool is_too_bright =
        measures[measure].dimension == DIMENSION_RADIATION &&
        greatest_of(file, measure) > measures[measure].highest * file->interval / SECONDS_PER_HOUR;
    if (trend.holds == 0 || trend.rises + trend.resets == 0 || trend.carries > trend.resets) {
        return VERDICT_NONE;
    }
    return trend.holds >= TELLING_HOLDS || is_too_bright ? VERDICT_DAILY : VERDICT_DOUBT;
}

static Verdict judge(const WeatherFile *file, Measure measure) {
    const Cycle day = find_day(file, measure);
    const Trend trend = trend_of(file, measure, day);
    const bool is_near_midnight = day.phase == 0 || day.phase + file->interval >= SECONDS_PER_DAY;
    const bool may_be_daily =
        trend.strays * HOLDS_FOR_A_STRAY <= trend.holds && (is_near_midnight || trend.resets > 1);
    Verdict verdict = VERDICT_SUMS;
    if (may_be_daily && file->readings[measure].is_ecmwf) {
        verdict = judge_ecmwf(file, measure, trend);
    } else if (may_be_daily && trend.holds >= TELLING_HOLDS && trend.rises >= TELLING_RISES &&
               trend.resets > 0 && trend.carries <= trend.resets) {
        verdict = VERDICT_DAILY;
    }
    return verdict != VERDICT_DAILY && looks_like_gauge(file, measure) ? VERDICT_DOUBT : verdict;
}

static flurry_status give_up(WeatherFile *file, Measure measure, const char *doubt,
                             flurry_error *error) {
    const MeasureSpec *spec = &measures[measure];
    const Label name = file->columns[measure];
    if (!spec->is_optional) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "%s: \"%s\" %s weather.columns.%s.accumulation to \"preceding\" "
                    "if each value is the sum since the last record, \"daily\" if it is that since "
                    "the day began, as in ERA5-Land, or \"running\" if it never starts anew",
                    file->path, name.text, doubt, spec->key);
    }
    weather_file_warn(file,
                      "\"%s\" is left out, as the time that it sums is in doubt; "
                      "weather.columns.%s.accumulation settles it",
                      name.text, spec->key);
    file->columns[measure] = (Label){0};
    return FLURRY_OK;
}

static flurry_status settle(WeatherFile *file, Measure measure, Verdict verdict,
                            flurry_error *error) {
    ColumnReading *reading = &file->readings[measure];
    if (verdict == VERDICT_DAILY) {
        reading->accumulation = ACCUMULATION_DAILY;
        if (!reading->is_ecmwf) {
            weather_file_warn(file,
                              "\"%s\" falls only once a day, and is taken as the day's running "
                              "total; weather.columns.%s.accumulation settles it",
                              file->columns[measure].text, measures[measure].key);
        }
        return FLURRY_OK;
    }
    if (reading->is_ecmwf && file->interval > SECONDS_PER_HOUR && greatest_of(file, measure) > 0) {
        return give_up(file, measure,
                       "has records more than an hour apart, and ERA5 sums only the hour before "
                       "each. For that, give its unit as \"m/h\"; otherwise set",
                       error);
    }
    return verdict == VERDICT_DOUBT
               ? give_up(file, measure, "hardly ever falls, so it may be a running total. Set",
                         error)
               : FLURRY_OK;
}

/* ECMWF's sums in one file are alike, so a dry spell goes by the radiation. */
flurry_status totals_settle(WeatherFile *file, flurry_error *error) {
    Verdict verdicts[MEASURE_COUNT] = {0};
    bool is_open[MEASURE_COUNT];
    Verdict shared = VERDICT_NONE;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const ColumnReading *reading = &file->readings[measure];
        is_open[measure] =
            weather_file_has(file, measure) && reading->unit.is_sum && !reading->is_settled;
        verdicts[measure] = is_open[measure] ? judge(file, measure) : VERDICT_NONE;
        if (reading->is_ecmwf && verdicts[measure] > shared) {
            shared = verdicts[measure];
        }
    }
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const bool follows = file->readings[measure].is_ecmwf && verdicts[measure] < VERDICT_SUMS &&
                             shared >= VERDICT_SUMS && is_open[measure] &&
                             !looks_like_gauge(file, measure);
        if (is_open[measure]) {
            TRY(settle(file, measure, follows ? shared : verdicts[measure], error));
        }
    }
    return FLURRY_OK;
}
