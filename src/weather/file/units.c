#include "weather/file/units.h"

#include "base/array.h"
#include "io/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Millimetres of water in one of fresh snow, by the weather services' rule of thumb. */
static const double fresh_snow = 0.1;

/* What UDUNITS converts to. A kilogram of water on a square metre is a millimetre. */
static const struct {
    const char *usual;
    const char *examples;
    const char *targets[2];
    const char *sums[2];
} dimensions[DIMENSION_COUNT] = {
    {"m/s", "m/s, km/h, kn, mph, ft/s", {"m/s"}, {0}},
    {"deg", "deg, 10s deg", {"degree"}, {0}},
    {"C", "C, K, F", {"degC"}, {0}},
    {"mm", "mm, m, in, kg/m2, mm/h, mm/day, mm/s", {"mm/h", "kg/m2/h"}, {"mm", "kg/m2"}},
    {"%", "%, 1", {"%"}, {0}},
    {"W/m2", "W/m2, Wh/m2, J/m2, MJ/m2/day", {"W/m2"}, {"W h/m2"}},
    {"h", "h", {"h"}, {0}},
};

/* Weather files' shorthand, as spelling_of has it. UDUNITS does not know it, or would read a
 * millisecond, a coulomb and a farad. */
static const struct {
    Dimension dimension;
    const char *spellings;
    const char *meaning;
} shorthands[] = {
    {DIMENSION_SPEED, "ms ms1 mps msec meterspersecond metrespersecond", "m/s"},
    {DIMENSION_SPEED, "kmh kmh1 kph kmph kmhr", "km/h"},
    {DIMENSION_SPEED, "kn kt kts knot knots", "knot"},
    {DIMENSION_SPEED, "mph mih", "mile/h"},
    {DIMENSION_SPEED, "fts fps", "ft/s"},
    {DIMENSION_ANGLE,
     "deg degree degrees degn degt degtrue degreetrue degreestrue degfromn grad 0360", "degree"},
    {DIMENSION_ANGLE, "10sdeg 10deg", "10 degree"},
    {DIMENSION_TEMPERATURE, "c degc celsius celcius degreec degreesc degreecelsius degreescelsius",
     "degC"},
    {DIMENSION_TEMPERATURE, "k degk kelvin", "K"},
    {DIMENSION_TEMPERATURE, "f degf fahrenheit degreesf degreesfahrenheit", "degF"},
    {DIMENSION_WATER, "mm mmwe mmwater kgm2 lm2", "mm"},
    {DIMENSION_WATER, "m mwe mofwaterequivalent", "m"},
    {DIMENSION_WATER, "cm", "cm"},
    {DIMENSION_WATER, "in inch inches", "inch"},
    {DIMENSION_WATER, "mmh mmh1 mmhr mmhour kgm2h", "mm/h"},
    {DIMENSION_WATER, "mmd mmday", "mm/day"},
    {DIMENSION_WATER, "mms kgm2s kgm2s1", "mm/s"},
    {DIMENSION_WATER, "inh inhr", "inch/h"},
    {DIMENSION_SHARE, "fraction 01", "1"},
    {DIMENSION_SHARE, "pct rh", "%"},
    {DIMENSION_RADIATION, "wm2 wm", "W/m2"},
    {DIMENSION_RADIATION, "whm2", "W h/m2"},
    {DIMENSION_RADIATION, "kwhm2", "kW h/m2"},
    {DIMENSION_RADIATION, "kwhm2day", "kW h/m2/day"},
    {DIMENSION_RADIATION, "mjhr", "MJ/m2/h"},
};

const char *unit_usual(Measure measure) {
    return dimensions[measures[measure].dimension].usual;
}

const char *unit_examples(Measure measure) {
    return dimensions[measures[measure].dimension].examples;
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

static bool convert(Dimension dimension, const char *name, MeasureUnit *unit) {
    for (size_t index = 0; index < 2; index++) {
        const char *target = dimensions[dimension].targets[index];
        const char *sum = dimensions[dimension].sums[index];
        unit->is_sum = sum && units_convert(name, sum, &unit->conversion);
        if (unit->is_sum || (target && units_convert(name, target, &unit->conversion))) {
            return true;
        }
    }
    return false;
}

/* To UDUNITS any number is an angle in radians, and a mixing ratio is a share. */
static bool is_fitting(Dimension dimension, const char *name, const char *spelling) {
    if (dimension == DIMENSION_ANGLE) {
        return strstr(spelling, "deg") || strncmp(spelling, "rad", 3) == 0;
    }
    return dimension != DIMENSION_SHARE || word_is_among(name, "% 1") ||
           string_equal(spelling, "percent");
}

static const char *spell_out(Dimension dimension, const char *spelling) {
    for (size_t index = 0; index < COUNT_OF(shorthands); index++) {
        if (shorthands[index].dimension == dimension &&
            word_is_among(spelling, shorthands[index].spellings)) {
            return shorthands[index].meaning;
        }
    }
    return NULL;
}

/* Small letters are tried first, as "MM/YEAR" is not a flow of megametres. */
static bool find_unscaled(Measure measure, const char *name, MeasureUnit *unit) {
    const Dimension dimension = measures[measure].dimension;
    const Label spelling = spelling_of(name, strlen(name));
    const char *meaning = spell_out(dimension, spelling.text);
    Label small = label_format("%s", name);
    *unit = (MeasureUnit){0};
    if (meaning
            ? !convert(dimension, meaning, unit)
            : strlen(small.text) < strlen(name) || !is_fitting(dimension, name, spelling.text) ||
                  !(convert(dimension, string_to_lower(small.text), unit) ||
                    convert(dimension, name, unit))) {
        return false;
    }
    const bool is_coarse = strncmp(spelling.text, "c", 1) == 0 ||
                           strncmp(spelling.text, "in", 2) == 0 || *spelling.text == 'f';
    unit->is_depth = measure == MEASURE_SNOWFALL && is_coarse;
    unit->conversion.factor *= unit->is_depth ? fresh_snow : 1;
    return true;
}

/* UDUNITS would take "0.1 degC" for a tenth of a kelvin. */
bool unit_find(Measure measure, const char *name, MeasureUnit *unit) {
    double scale = 0;
    const char *rest = number_scan(name, &scale);
    if (rest && *rest == ' ' && scale > 0 && find_unscaled(measure, rest + 1, unit)) {
        unit->conversion.factor *= scale;
        return true;
    }
    return find_unscaled(measure, name, unit);
}
