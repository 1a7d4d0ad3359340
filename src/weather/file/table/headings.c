#include "weather/file/table/headings.h"

#include "io/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { LONGEST_HEADING = 128, LONGEST_BARE_UNIT = 20 };

static const char *const time_names[PART_COUNT] = {
    "time timestamp datetime dateandtime valid validtime timeutc datetimeutc localtime timelocal",
    "date",
    "year yr yyyy yy",
    "month mo",
    "day dy dd",
    "doy dayofyear julianday jday yday",
    "hour hr hh hhmm hourmin hourminute utc gmt lst est cst mst pst akst hst",
    "minute min mn",
    "",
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

/* `length` is that of what comes before the unit. */
static Heading take_name(const char *text, size_t length, Measure measure) {
    Heading heading = {0};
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
    heading.name = name_find(measure, heading.stem.text);
    return heading;
}

static bool starts_word(const char *text, size_t at) {
    return at == 0 || strchr(" _,.-/", text[at - 1]) ||
           (islower((unsigned char)text[at - 1]) && isupper((unsigned char)text[at]));
}

static Heading take_apart(const char *text, Measure measure, bool is_chosen) {
    const size_t whole = strlen(text);
    const char *open = NULL;
    for (const char *at = text; (at = strpbrk(at, "([{")); at++) {
        size_t length = strcspn(at, ")]}");
        open = take_height(at, &length) > 0 ? open : at;
    }
    if (open) {
        Heading heading = take_name(text, (size_t)(open - text), measure);
        heading.unit = label_format("%.*s", (int)strcspn(open + 1, ")]}"), open + 1);
        return heading;
    }
    for (size_t at = whole > LONGEST_BARE_UNIT ? whole - LONGEST_BARE_UNIT : 1; at < whole; at++) {
        const bool is_height = at > 1 && isdigit((unsigned char)text[at - 2]) && !text[at + 1];
        if (!starts_word(text, at) || is_height ||
            isdigit((unsigned char)text[at]) != (strncmp(text + at, "10s", 3) == 0)) {
            continue;
        }
        const size_t length = at - (at > 4 && strncmp(text + at - 4, " in ", 4) == 0 ? 3 : 0);
        Heading heading = take_name(text, length, measure);
        MeasureUnit known;
        if ((heading.name || is_chosen) && unit_find(measure, text + at, &known)) {
            heading.unit = label_format("%s", text + at);
            return heading;
        }
    }
    return take_name(text, whole, measure);
}

/* Leaves out the words that only say that it is a mean or a sum, as loggers add them: "WS_ms_Avg",
 * "WindDir_D1_WVT". False if there are none. */
static bool drop_statistics(const char *text, char kept[LONGEST_HEADING]) {
    const bool is_wind_vector = string_contains_any_case(text, "_WVT");
    size_t used = 0;
    for (size_t at = 0, end = 0; text[at]; at = end) {
        for (end = at + 1; text[end] && !starts_word(text, end) && !strchr("([{", text[end]);) {
            end++;
        }
        end = strchr("([{", text[at]) ? strlen(text) : end;
        const Label word = spelling_of(text + at, end - at);
        if (!word_is_among(word.text, "avg ave average mean tot total sum smp hourly wvt") &&
            !(is_wind_vector && word_is_among(word.text, "s d1"))) {
            memcpy(kept + used, text + at, end - at);
            used += end - at;
        }
    }
    const bool has_dropped = used < strlen(text);
    while (used > 0 && strchr(" _,.-", kept[used - 1])) {
        used--;
    }
    kept[used] = '\0';
    return has_dropped;
}

Heading heading_read(const char *text, Measure measure, bool is_chosen) {
    const size_t length = strlen(text);
    if (length >= LONGEST_HEADING || !text[strspn(text, "0123456789 +-.,:;/|\t")]) {
        return (Heading){0};
    }
    Heading heading = take_apart(text, measure, is_chosen);
    heading.is_plain = heading.name && (heading.name->origin == ORIGIN_PLAIN ||
                                        heading.name->origin == ORIGIN_AIRPORT);
    char kept[LONGEST_HEADING];
    if (!heading.name && drop_statistics(text, kept)) {
        const Heading shorter = take_apart(kept, measure, is_chosen);
        heading = shorter.name || *shorter.unit.text ? shorter : heading;
    }
    const Name *whole = heading.name ? NULL : name_find(measure, spelling_of(text, length).text);
    heading = whole ? (Heading){.name = whole} : heading;
    heading.height = heading.height == 0 && heading.name ? heading.name->height : heading.height;
    return heading;
}

/* Of several columns, the one nearest the usual height is taken. */
int heading_sureness(const Heading *heading, Measure measure) {
    const Dimension dimension = measures[measure].dimension;
    const double usual = dimension == DIMENSION_SPEED || dimension == DIMENSION_ANGLE ? 10 : 2;
    const double height = heading->height > 0 ? heading->height : usual;
    const int band = 1000;
    return heading->name ? band * (2 + heading->is_plain - heading->is_standard) -
                               (int)fmin(100 * fabs(log(height / usual)), band - 1)
                         : 0;
}

static TimePart part_named(const char *text) {
    const Label stem = spelling_of(text, strcspn(text, "([{"));
    TimePart part = 0;
    while (part < PART_COUNT && !word_is_among(stem.text, time_names[part])) {
        part++;
    }
    return part;
}

TimePart heading_time_part(const char *before, const char *text, const char *after) {
    if (!string_equal_any_case(text, "mm")) {
        return part_named(text);
    }
    return part_named(after) == PART_DAY         ? PART_MONTH
           : string_equal_any_case(before, "hh") ? PART_MINUTE
                                                 : PART_COUNT;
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
