#include "io/part_names.h"

#include "base/array.h"

#include <ctype.h>
#include <string.h>

enum { IFC_PREFIX = 3, IFC_ID = 22 };

static bool is_ifc(const char *part) {
    const size_t length = strlen(part);
    return length > IFC_PREFIX + IFC_ID && strncmp(part, "Ifc", IFC_PREFIX) == 0 &&
           part[length - IFC_ID - 1] == '_';
}

/* After a mismatch, the last star takes one more character. */
static bool matches(const char *text, const char *end, const char *pattern) {
    const char *star = NULL;
    const char *taken = NULL;
    while (text < end) {
        if (*pattern == ' ') {
            pattern++;
        } else if (*pattern == '*') {
            star = ++pattern;
            taken = text;
        } else if (*text == ' ') {
            text++;
        } else if (tolower((unsigned char)*pattern) == tolower((unsigned char)*text)) {
            pattern++;
            text++;
        } else if (star) {
            pattern = star;
            text = ++taken;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "* ")] == '\0';
}

int part_name_length(const char *part) {
    return (int)strlen(part) - (is_ifc(part) ? IFC_ID + 1 : 0);
}

bool part_is_named(const char *part, const char *wanted) {
    const char *end = part + strlen(part);
    if (!is_ifc(part)) {
        return matches(part, end, wanted);
    }
    const char *name = strchr(part, '_');
    const char *id = part + part_name_length(part);
    const char *variant = strstr(part, "StandardCase");
    const char *kind = variant && variant < name ? variant : name;
    const char *const spans[][2] = {{part, end},   {part, id},    {part, name},
                                    {part, kind},  {id + 1, end}, {part + IFC_PREFIX, kind},
                                    {name + 1, id}};
    bool named = false;
    for (size_t index = 0; index < COUNT_OF(spans); index++) {
        named = named || matches(spans[index][0], spans[index][1], wanted);
    }
    return named;
}
