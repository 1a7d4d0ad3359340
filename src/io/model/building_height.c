#include "io/model/building_height.h"

#include "base/text.h"
#include "io/length_units.h"
#include "io/numbers.h"

#include <ctype.h>
#include <string.h>

static const double foot = 0.3048;

/* In metres. Maps mark an unknown height with 9999, as well as with 0 and -1. */
static const double tallest = 900;

/* In small letters, without what is not a letter or a digit. */
static Label bare(const char *name) {
    Label word = {""};
    for (size_t length = 0; *name && length + 1 < sizeof word.text; name++) {
        if (isalnum((unsigned char)*name)) {
            word.text[length++] = (char)tolower((unsigned char)*name);
        }
    }
    return word;
}

static bool is_among(const char *name, const char *const *words) {
    const Label word = bare(name);
    while (*words && !string_equal(word.text, *words)) {
        words++;
    }
    return *words != NULL;
}

/* A Shapefile cuts names to ten letters. */
bool attribute_is_height(const char *name) {
    return is_among(name,
                    (const char *const[]){
                        "height",       "heightm",    "heightft",  "buildingheight", "buildingh",
                        "bldgheight",   "bldgheigh",  "bldheight", "measuredheight", "measuredhe",
                        "renderheight", "heightroof", "hgt",       "hauteur",        "hoehe",
                        "hhe",          "hoogte",     "altura",    "altezza",        NULL});
}

bool attribute_is_storeys(const char *name) {
    return is_among(name, (const char *const[]){"buildinglevels", "buildingl", "levels",
                                                "numfloors", "floors", "storeys", "stories",
                                                "storeysaboveground", NULL});
}

double attribute_unit(const char *name) {
    const char *end = strrchr(name, '_');
    return !end                                ? 0
           : string_equal_any_case(end, "_m")  ? 1
           : string_equal_any_case(end, "_ft") ? foot
                                               : 0;
}

double building_height_parse(const char *text, double unit) {
    double number = 0;
    double inches = 0;
    const char *rest = number_scan(text + strspn(text, " "), &number);
    if (!rest) {
        return 0;
    }
    rest += strspn(rest, " ");
    if (*rest == '\'') {
        number += number_scan(rest + 1 + strspn(rest + 1, " "), &inches) ? inches / 12 : 0;
        unit = foot;
    } else if (*rest) {
        unit = length_unit_named(rest);
    }
    return number > 0 && number * unit < tallest ? number * unit : 0;
}
