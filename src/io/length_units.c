#include "io/length_units.h"

#include "base/text.h"
#include "base/units.h"

#include <string.h>

/* Maps spell the two feet in many ways that UDUNITS does not know. It gets only single words, as
 * its parser leaks on bad syntax. */
double length_unit_named(const char *name) {
    Label unit = label_format("%s", name ? name + strspn(name, " \t") : "");
    char *text = string_to_lower(unit.text);
    char *rest = text + strcspn(text, " ");
    const char *second = rest + strspn(rest, " ");
    const char *known = text;
    if (strstr(text, "ft") || strstr(text, "foot") || strstr(text, "feet")) {
        known = strstr(text, "us") ? "US_survey_foot" : "international_foot";
    } else if (!*second || strchr("a(", *second)) {
        *rest = '\0';
    }
    Conversion conversion;
    const bool is_word = known != text || !text[strspn(text, "abcdefghijklmnopqrstuvwxyz_")];
    return is_word && units_convert(known, "m", &conversion) && conversion.offset == 0
               ? conversion.factor
               : 0;
}
