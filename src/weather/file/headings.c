#include "weather/file/headings.h"

#include "base/array.h"
#include "io/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Names in plain English, and those of Open-Meteo, Meteostat, NASA POWER, the Iowa mesonet,
 * Environment Canada, the NSRDB and MeteoIO. */
static const struct {
    Measure measure;
    const char *stems;
    const char *unit;
} names[] = {
    {MEASURE_SPEED,
     "windspeed windspd speed wind ws vw windvelocity meanwindspeed avgwindspeed windspeedavg "
     "windspeedmean averagewindspeed",
     ""},
    {MEASURE_SPEED, "wspd", "km/h"},
    {MEASURE_SPEED, "sknt", "kn"},
    {MEASURE_DIRECTION,
     "winddirection winddir direction dir wd dw wdir drct from windfrom bearing windbearing "
     "winddirectiondominant winddeg",
     ""},
    {MEASURE_TEMPERATURE,
     "temperature temp airtemperature airtemp temperatureair tempair tair ta t tavg meantemp "
     "meantemperature temperaturemean drybulb drybulbtemperature",
     ""},
    {MEASURE_TEMPERATURE, "tmpf", "F"},
    {MEASURE_TEMPERATURE, "tmpc", "C"},
    {MEASURE_PRECIPITATION,
     "precipitation precip prec prcp psum precipitationsum precipitationamount precipamount "
     "totalprecip totalprecipitation prectotcorr precipitationrate",
     ""},
    {MEASURE_PRECIPITATION, "p01i", "in"},
    {MEASURE_PRECIPITATION, "p01m", "mm"},
    {MEASURE_SNOWFALL, "snowfall snowfallsum totalsnow newsnow", ""},
};

/* Of several columns, the one nearest this height in metres is taken. */
static const double usual_heights[MEASURE_COUNT] = {10, 10, 2, 2, 2};

static const char *const time_names[PART_COUNT] = {
    "time timestamp datetime dateandtime valid validtime timeutc datetimeutc localtime timelocal",
    "date",
    "year yr yyyy",
    "month mo",
    "day dy",
    "hour hr",
    "minute min",
};

/* "10m", "10 m" or "at 10 m" at the end of the first `length` letters, which it shortens. */
static double take_height(const char *text, size_t *length) {
    for (size_t at = 0; at < *length; at++) {
        double height = 0;
        const char *end = isdigit((unsigned char)text[at]) ? number_scan(text + at, &height) : NULL;
        end = end ? end + (*end == ' ' || *end == '_') : NULL;
        const bool starts_word = at == 0 || text[at] != '0';
        if (end && starts_word && tolower((unsigned char)*end) == 'm' &&
            !isalnum((unsigned char)end[1]) && end[1] != '/' && end < text + *length) {
            *length = (size_t)(end + 1 - text);
            return height;
        }
        at += end ? (size_t)(end - text) - at - 1 : 0;
    }
    return 0;
}

static void append_spelling(Label *label, const char *text, size_t length) {
    *label = label_format("%s%s", label->text, spelling_of(text, length).text);
}

/* Returns the length of what comes before the unit. */
static size_t take_unit(const char *text, Measure measure, Label *unit) {
    const char *open = NULL;
    for (const char *at = text; (at = strpbrk(at, "([{")); at++) {
        size_t length = strcspn(at, ")]}");
        open = take_height(at, &length) > 0 ? open : at;
    }
    if (open) {
        *unit = label_format("%.*s", (int)strcspn(open + 1, ")]}"), open + 1);
        return (size_t)(open - text);
    }
    Unit known;
    for (size_t at = 1; text[at - 1] && text[at]; at++) {
        const bool starts_word =
            strchr(" _,.-/", text[at - 1]) ||
            (islower((unsigned char)text[at - 1]) && isupper((unsigned char)text[at]));
        const bool is_height = at > 1 && isdigit((unsigned char)text[at - 2]) && !text[at + 1];
        if (starts_word && !is_height && unit_find(measure, text + at, &known)) {
            *unit = label_format("%s", text + at);
            return at - (at > 4 && strncmp(text + at - 4, " in ", 4) == 0 ? 3 : 0);
        }
    }
    return strlen(text);
}

Heading heading_read(const char *text, Measure measure) {
    Heading heading = {0};
    const size_t length = take_unit(text, measure, &heading.unit);
    size_t after = strlen(text);
    heading.height = take_height(text, &after);
    size_t before = heading.height > 0 ? after - 1 : length;
    while (heading.height > 0 && before > 0 && strchr("0123456789., _(", text[before - 1])) {
        before--;
    }
    before -= before > 3 && string_equal(spelling_of(text + before - 3, 3).text, "at") ? 3 : 0;
    append_spelling(&heading.stem, text, before < length ? before : length);
    if (heading.height > 0 && after < length) {
        append_spelling(&heading.stem, text + after, length - after);
    }
    return heading;
}

int heading_match(Heading *heading, Measure measure) {
    const int surest = 1000;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        if (names[index].measure == measure &&
            word_is_among(heading->stem.text, names[index].stems)) {
            if (!*heading->unit.text) {
                heading->unit = label_format("%s", names[index].unit);
            }
            const double height = heading->height > 0 ? heading->height : usual_heights[measure];
            return surest - (int)fmin(100 * fabs(log(height / usual_heights[measure])), surest - 1);
        }
    }
    return 0;
}

TimePart heading_time_part(const char *text) {
    const Label stem = spelling_of(text, strcspn(text, "([{"));
    TimePart part = 0;
    while (part < PART_COUNT && !word_is_among(stem.text, time_names[part])) {
        part++;
    }
    return part;
}

int heading_answers_to(const char *text, const char *name) {
    const Label wanted = spelling_of(name, strlen(name));
    if (string_equal_any_case(text, name)) {
        return 3;
    }
    if (!*wanted.text) {
        return 0;
    }
    return string_equal(spelling_of(text, strlen(text)).text, wanted.text)
               ? 2
               : string_equal(spelling_of(text, strcspn(text, "([{")).text, wanted.text);
}
