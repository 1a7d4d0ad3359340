#include "weather/file/units.h"

#include "base/array.h"
#include "base/maths.h"
#include "io/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Millimetres of water in one of fresh snow, by the weather services' rule of thumb. */
#define FRESH_SNOW 0.1

#define WATER (1U << MEASURE_PRECIPITATION | 1U << MEASURE_SNOWFALL)

static const struct {
    unsigned measures;
    const char *spellings;
    Unit unit;
} units[] = {
    {1U << MEASURE_SPEED, "ms ms1 mps msec meterspersecond metrespersecond", {.factor = 1}},
    {1U << MEASURE_SPEED, "kmh kmh1 kph kmph kmhr", {.factor = 1 / 3.6}},
    {1U << MEASURE_SPEED, "kn kt kts knot knots", {.factor = 1852.0 / 3600}},
    {1U << MEASURE_SPEED, "mph mih", {.factor = 0.44704}},
    {1U << MEASURE_SPEED, "fts fps", {.factor = 0.3048}},
    {1U << MEASURE_DIRECTION, "deg degree degrees degn degt degtrue grad", {.factor = 1}},
    {1U << MEASURE_DIRECTION, "10sdeg 10deg", {.factor = 10}},
    {1U << MEASURE_TEMPERATURE, "c degc celsius degreesc degreescelsius", {.factor = 1}},
    {1U << MEASURE_TEMPERATURE, "k degk kelvin", {.factor = 1, .offset = -273.15}},
    {1U << MEASURE_TEMPERATURE,
     "f degf fahrenheit degreesf",
     {.factor = 5.0 / 9, .offset = -160.0 / 9}},
    {WATER, "mm mmwe mmwater kgm2 lm2", {.factor = 1}},
    {WATER, "mmh mmh1 mmhr mmhour kgm2h", {.factor = 1, .is_rate = true}},
    {WATER, "mmd mmday", {.factor = 1.0 / 24, .is_rate = true}},
    {WATER, "mms kgm2s kgm2s1", {.factor = 3600, .is_rate = true}},
    {1U << MEASURE_PRECIPITATION, "cm", {.factor = 10}},
    {1U << MEASURE_PRECIPITATION, "m", {.factor = 1000}},
    {1U << MEASURE_PRECIPITATION, "in inch inches", {.factor = 25.4}},
    {1U << MEASURE_PRECIPITATION, "inh inhr", {.factor = 25.4, .is_rate = true}},
    {1U << MEASURE_SNOWFALL, "cm", {.factor = 10 * FRESH_SNOW, .is_depth = true}},
    {1U << MEASURE_SNOWFALL, "in inch inches", {.factor = 25.4 * FRESH_SNOW, .is_depth = true}},
};

static const struct {
    const char *key;
    const char *title;
    const char *own;
    const char *choices;
    double lowest;
    double highest;
} measures[MEASURE_COUNT] = {
    {"speed", "wind speed", "m/s", "m/s, km/h, kn, mph, ft/s", 0, 90},
    {"direction", "wind direction", "deg", "deg, 10s deg", -180, 360},
    {"temperature", "temperature", "C", "C, K, F", -90, 60},
    {"precipitation", "precipitation", "mm", "mm, cm, m, in, mm/h, mm/day, mm/s, in/h", 0, 900},
    {"snowfall", "snowfall", "mm", "mm, mm/h, mm/day, mm/s, and cm or in of fresh snow", 0, 900},
};

const char *measure_key(Measure measure) {
    return measures[measure].key;
}

const char *measure_title(Measure measure) {
    return measures[measure].title;
}

const char *unit_own(Measure measure) {
    return measures[measure].own;
}

const char *unit_choices(Measure measure) {
    return measures[measure].choices;
}

Label spelling_of(const char *text, size_t length) {
    static const char *const signs[][2] = {
        {"\u00B0", "deg"}, {"\u00BA", "deg"}, {"\u2103", "degc"}, {"\u00B2", "2"}, {"\u00B9", "1"}};
    Label label = {0};
    size_t used = 0;
    for (size_t at = 0; at < length && used + sizeof "degc" < sizeof label.text; at++) {
        for (size_t sign = 0; text[at] & 0x80 && sign < COUNT_OF(signs); sign++) {
            if (strncmp(text + at, signs[sign][0], strlen(signs[sign][0])) == 0) {
                memcpy(label.text + used, signs[sign][1], strlen(signs[sign][1]));
                used += strlen(signs[sign][1]);
            }
        }
        if (!(text[at] & 0x80) && isalnum((unsigned char)text[at])) {
            label.text[used++] = (char)tolower((unsigned char)text[at]);
        }
    }
    return label;
}

bool word_is_among(const char *word, const char *list) {
    for (const char *at = list; *word && (at = strstr(at, word)); at++) {
        const char after = at[strlen(word)];
        if ((at == list || at[-1] == ' ') && (after == ' ' || after == '\0')) {
            return true;
        }
    }
    return false;
}

bool unit_find(Measure measure, const char *name, Unit *unit) {
    const Label spelling = spelling_of(name, strlen(name));
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        if (units[index].measures >> measure & 1 &&
            word_is_among(spelling.text, units[index].spellings)) {
            *unit = units[index].unit;
            return true;
        }
    }
    return false;
}

static bool is_dash(const char *cell) {
    return !cell[strspn(cell, "-_.?*/ ")] || word_is_among(cell, "\u2013 \u2014 \u2212 \u2026");
}

/* A word in place of a number. */
static bool read_word(Measure measure, const char *cell, double *value) {

    const Label spelling = spelling_of(cell, strlen(cell));
    const char *word = spelling.text;
    *value = NAN;
    for (int point = 0; measure == MEASURE_DIRECTION && point < COMPASS_POINTS; point++) {
        const double bearing = 360.0 * point / COMPASS_POINTS;
        *value = string_equal_any_case(word, compass_point(bearing)) ? bearing : *value;
    }
    if (word_is_among(word, measure == MEASURE_SPEED ? "calm"
                            : WATER >> measure & 1   ? "t trace"
                                                     : "")) {
        *value = 0;
    }
    return !isnan(*value) || is_dash(cell) ||
           word_is_among(word, "na nan null none nil m missing nodata") ||
           (measure == MEASURE_DIRECTION && word_is_among(word, "calm vrb var variable"));
}

/* Rows of nines, which loggers and weather services write for a gap. Those that weather can reach,
 * such as -9.9, 99 degrees and 99.9 F, are not among them. */
static bool is_nines(double number) {
    const double size = fabs(number);
    const double power = pow(10, ceil(log10(size + 0.001)));
    return size >= 99 && size >= power - 1;
}

CellFault cell_read(Measure measure, const char *cell, const Unit *unit, double gap,
                    double *value) {
    double number = 0;
    const char *rest = number_scan(cell, &number);
    if (!rest) {
        return read_word(measure, cell, value) ? CELL_SOUND : CELL_NOT_A_NUMBER;
    }
    Unit own = *unit;
    if (*rest && !(unit_find(measure, rest, &own) && own.is_rate == unit->is_rate)) {
        return CELL_NOT_A_NUMBER;
    }
    *value = number * own.factor + own.offset;
    const bool possible = *value >= measures[measure].lowest && *value <= measures[measure].highest;
    if (number == gap || (is_nines(number) && (!possible || fabs(number) >= 999 || number < 0))) {
        *value = NAN;
        return CELL_SOUND;
    }
    return possible ? CELL_SOUND : CELL_IMPOSSIBLE;
}
