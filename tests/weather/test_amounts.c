/* The time that a sum covers. */
#include "weather/reading.h"

const char text_path[] = "weather_amounts.txt";

/* 2024-01-10 00:00. */
static const double midnight = 1704844800;

/* In mm, in the hour that ends so many hours after that midnight. */
static double showers(int hour) {
    static const double day[24] = {[3] = 0.5, 1.5, 1,        [9] = 0.25, [14] = 2,
                                   0.75,      0.5, [22] = 1, 0.5};
    return hour > 0 && hour < 71 ? day[hour % 24] : 0;
}

static double sum_of_showers(int first, int last) {
    double sum = 0;
    for (int hour = first; hour <= last; hour++) {
        sum += showers(hour);
    }
    return sum;
}

/* As ERA5-Land has it: midnight holds the whole day before. */
static double day_so_far(int hour) {
    return hour == 0 ? 7 : sum_of_showers((hour - 1) / 24 * 24 + 1, hour);
}

static double gauge(int hour) {
    return 300 + sum_of_showers(0, hour) - (hour % 5 == 2 && showers(hour) == 0 ? 0.2 : 0);
}

static const char *table_of(const char *header, double (*value)(int), double scale, int hours,
                            int step) {
    static char text[8192];
    int used = snprintf(text, sizeof text, "time,u10,v10,t2m,%s\n", header);
    for (int hour = 0; hour <= hours; hour += step) {
        used += snprintf(text + used, sizeof text - used, "%s,3,4,268,%g\n",
                         calendar_label(midnight + HOUR * hour).text, value(hour) * scale);
    }
    return text;
}

static void assert_showers(const Weather *weather) {
    assert_near(weather->snowfall_mm, sum_of_showers(1, 72), 1e-6);
    for (int hour = 1; hour <= 72; hour++) {
        assert_near(weather_at(weather, midnight + (hour - 0.5) * HOUR - weather->start).snowfall,
                    showers(hour), 1e-6);
    }
}

TEST(era5_sums_the_hour_before_and_era5_land_the_day_so_far) {
    const Weather *weather = read_text(table_of("tp", showers, 1e-3, 72, 1), "");
    assert_showers(weather);
    assert_string_equal(weather->readings[MEASURE_PRECIPITATION].method.text,
                        "the sum since the last record");
    assert_near(weather->mean_speed, 5, 1e-9);
    assert_near(weather->samples->from, 216.87, 0.01);
    weather = read_text(table_of("tp", day_so_far, 1e-3, 72, 1), "");
    assert_showers(weather);
    assert_mentions(weather->readings[MEASURE_PRECIPITATION].method.text, "daily after 00:00");
    assert_showers(read_text(table_of("total_precipitation", day_so_far, 1e-3, 72, 1), ""));
    assert_showers(read_text(table_of("sf", day_so_far, 1e-3, 72, 1), ""));
    assert_near(read_text(table_of("tp", day_so_far, 1e-3, 72, 3), "")->snowfall_mm,
                sum_of_showers(1, 72), 1e-6);
}

static double local_day_so_far(int hour) {
    return hour < 6 ? 0 : day_so_far(hour - 5);
}

TEST(any_total_that_falls_at_one_time_of_day_is_daily) {
    const Weather *weather = read_text(table_of("precipitation (mm)", day_so_far, 1, 72, 1), "");
    assert_showers(weather);
    assert_mentions(weather->warnings, "running total");
    weather = read_text(table_of("precipitation (mm)", local_day_so_far, 1, 77, 1), "");
    assert_near(weather->snowfall_mm, sum_of_showers(1, 72), 1e-6);
    assert_mentions(weather->readings[MEASURE_PRECIPITATION].method.text, "after 05:00");
}

#define PRECIPITATION(keys) "'columns': {'precipitation': {" keys "}}"

TEST(a_sum_in_doubt_is_refused_until_a_key_settles_it) {
    const char *key = "weather.columns.precipitation.accumulation";
    assert_text_refused(table_of("precipitation (mm)", gauge, 1, 72, 1), "", key);
    assert_showers(read_text(table_of("precipitation (mm)", gauge, 1, 72, 1),
                             PRECIPITATION("'accumulation': 'running'")));
    assert_text_refused(table_of("tp", day_so_far, 1e-3, 6, 1), "", key);
    assert_near(
        read_text(table_of("tp", day_so_far, 1e-3, 6, 1), PRECIPITATION("'accumulation': 'daily'"))
            ->snowfall_mm,
        3, 1e-9);
    assert_text_refused(table_of("tp", showers, 1e-3, 72, 3), "", "\"m/h\"");
    assert_near(read_text(table_of("tp", showers, 1e-3, 24, 3), PRECIPITATION("'unit': 'm/h'"))
                    ->snowfall_mm,
                3 * 1.5, 1e-9);
    assert_text_refused(
        "time,u10,v10,t2m,tp\n2024-01-10 00:00,3,4,-5,0.1\n2024-01-10 01:00,3,4,-5,0\n", "",
        "weather.columns.precipitation");
}

TEST(radiation_settles_what_a_few_hours_of_snow_cannot) {
    const Weather *weather = read_text("valid_time,u10,v10,t2m,d2m,tp,strd\n"
                                       "2024-01-10 01:00,3,4,263.15,260.15,0.001,900000\n"
                                       "2024-01-10 02:00,3,4,263.15,260.15,0.003,1800000\n"
                                       "2024-01-10 03:00,3,4,263.15,260.15,0.004,2880000\n",
                                       "");
    assert_near(weather->snowfall_mm, 4, 1e-9);
    assert_int_equal(weather->records, 3);
    assert_near(sample_at(weather, "2024-01-10 00:30").longwave, 250, 1e-6);
    assert_near(sample_at(weather, "2024-01-10 02:30").longwave, 300, 1e-6);
    assert_near(weather->samples->humidity, 78.7, 0.1);
    assert_true(isnan(weather->samples->shortwave));
}

TEST(an_airport_repeats_the_hours_total_until_its_routine_report) {
    const Weather *weather = read_text("station,valid,tmpc,drct,sknt,p01m\n"
                                       "X,2024-01-10 00:53,-5,250,16,0\n"
                                       "X,2024-01-10 01:10,M,250,16,M\n"
                                       "X,2024-01-10 01:23,-5,250,16,1\n"
                                       "X,2024-01-10 01:40,-5,250,16,1\n"
                                       "X,2024-01-10 01:53,-5,250,16,1.5\n"
                                       "X,2024-01-10 01:58,-5,250,16,T\n"
                                       "X,2024-01-10 02:53,-5,250,16,2\n"
                                       "X,2024-01-10 03:30,-5,250,16,2.5\n"
                                       "X,2024-01-10 03:54,-5,250,16,3\n"
                                       "X,2024-01-10 04:53,-5,250,16,3\n",
                                       "");
    assert_near(weather->snowfall_mm, 9.5, 1e-9);
    assert_near(sample_at(weather, "2024-01-10 01:00").snowfall, 2, 1e-9);
    assert_near(sample_at(weather, "2024-01-10 01:30").snowfall, 0, 1e-9);
    assert_mentions(weather->readings[MEASURE_PRECIPITATION].method.text, "minute 53");
    assert_null(strstr(weather->warnings, "missing"));
}

#define POWER(unit)                                                                                \
    "-BEGIN HEADER-\nHourly Data\nPRECTOTCORR     Precipitation, Corrected (" unit ") \n"          \
    "ALLSKY_SFC_SW_DWN   Shortwave (Wh/m^2) \nWS10M   Wind at 10 Meters (m/s)\n-END HEADER-\n"     \
    "YEAR,MO,DY,HR,PRECTOTCORR,WS10M,ALLSKY_SFC_SW_DWN\n2023,2,21,11,12,9,999\n2023,2,21,12,36,9," \
    "-999\n"

TEST(nasa_power_has_its_units_above_the_header) {
    const Weather *weather = read_text(POWER("mm/day"), "");
    assert_near(weather->precipitation_mm, 2, 1e-9);
    assert_near(weather->samples->shortwave, 999, 1e-6);
    assert_near(read_text(POWER("mm/hour"), "")->precipitation_mm, 48, 1e-9);
}

TEST(smet_and_toa5_sum_the_step_before) {
    const Weather *weather =
        read_text("SMET 1.1 ASCII\n[HEADER]\nfields = timestamp VW RH ISWR ILWR PSUM\n[DATA]\n"
                  "2023-02-21T02:00 5 0.8 10 200 1\n2023-02-21T02:30 7 0.9 30 220 3\n",
                  "");
    assert_string_equal(calendar_label(weather->start).text, "2023-02-21 01:30");
    assert_near(weather->mean_speed, 6, 1e-9);
    assert_near(weather->precipitation_mm, 4, 1e-9);
    const WeatherSample sample = sample_at(weather, "2023-02-21 02:15");
    assert_near(sample.snowfall, 6, 1e-9);
    assert_near(sample.humidity, 85, 1e-9);
    assert_near(sample.shortwave + sample.longwave, 210, 1e-9);
    weather = read_text("TOA5,mast\nTIMESTAMP,WS_ms_Avg,Precip_Tot\nTS,m/s,mm\n,Avg,Tot\n"
                        "2023-02-21 02:00:00,5,0\n2023-02-21 03:00:00,5,2\n",
                        "");
    assert_near(sample_at(weather, "2023-02-21 02:30").snowfall, 2, 1e-9);
}

TEST(a_sum_over_several_hours_is_counted_once) {
    static const char *const water[] = {"999,99", "0,0", "1,1", "5,4",    "1,1",
                                        "1,1",    "3,3", "0,1", "999,99", "12,10"};
    Text text = {0};
    text_append(&text, "LOCATION,Nowhere\nDATA PERIODS,1,1,Data,Sunday,1/1,12/31\n");
    for (size_t hour = 0; hour < COUNT_OF(water); hour++) {
        text_append(
            &text,
            "2001,1,1,%zu,0,?,-8,-9,85,0,0,0,250,40,0,0,0,0,0,0,270,9,0,0,0,0,0,0,0,0,0,0,0,%s\n",
            hour + 1, water[hour]);
    }
    const Weather *weather = read_text(text.data, "");
    text_free(&text);
    static const double expected[] = {4.0 / 3, 4.0 / 3, 1, 4.0 / 3, 1, 1, 1, 0, 2, 2};
    for (size_t hour = 0; hour < COUNT_OF(expected); hour++) {
        assert_near(weather->samples[hour].snowfall, expected[hour], 1e-9);
    }
    assert_near(weather->samples->humidity, 85, 1e-9);
    assert_near(weather->samples->longwave - weather->samples->shortwave, 210, 1e-9);
}

TEST(rain_is_the_files_or_else_what_falls_in_the_warm) {
    const char *text = "time,speed,temperature,precipitation,wet\n2024-01-10 "
                       "00:00,5,-3,4,1\n2024-01-10 01:00,5,3,2,1\n";
    const WeatherSample *samples = read_text(text, "")->samples;
    assert_true(samples[0].rainfall == 0 && samples[1].rainfall == 2 && samples[1].snowfall == 0);
    samples = read_text(text, "'columns': {'rainfall': 'wet'}")->samples;
    assert_true(samples[0].snowfall == 3 && samples[1].rainfall == 1 && samples[1].snowfall == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(era5_sums_the_hour_before_and_era5_land_the_day_so_far),
        cmocka_unit_test(any_total_that_falls_at_one_time_of_day_is_daily),
        cmocka_unit_test(a_sum_in_doubt_is_refused_until_a_key_settles_it),
        cmocka_unit_test(radiation_settles_what_a_few_hours_of_snow_cannot),
        cmocka_unit_test(an_airport_repeats_the_hours_total_until_its_routine_report),
        cmocka_unit_test(nasa_power_has_its_units_above_the_header),
        cmocka_unit_test(smet_and_toa5_sum_the_step_before),
        cmocka_unit_test(a_sum_over_several_hours_is_counted_once),
        cmocka_unit_test(rain_is_the_files_or_else_what_falls_in_the_warm),
    };
    return cmocka_run_group_tests(tests, NULL, forget_weather);
}
