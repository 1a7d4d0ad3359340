#include "io/part_names.h"

#include "base/array.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { IFC_PREFIX = 3, IFC_ID = 22, MOST_PARTS_LISTED = 12 };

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

/* Without an IFC element's id. */
static int part_name_length(const char *part) {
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
    const char *const spans[][2] = {{part, end},
                                    {part, id},
                                    {part, name},
                                    {part, kind},
                                    {id + 1, end},
                                    {part + IFC_PREFIX, kind},
                                    {name < id ? name + 1 : id, id}};
    bool named = false;
    for (size_t index = 0; index < COUNT_OF(spans); index++) {
        named = named || matches(spans[index][0], spans[index][1], wanted);
    }
    return named;
}

bool exclusions_match(Exclusions *exclusions, const char *part) {
    bool excluded = false;
    for (size_t index = 0; index < exclusions->count; index++) {
        if (part_is_named(part, exclusions->names[index])) {
            excluded = exclusions->matched[index] = true;
        }
    }
    return excluded;
}

void exclusions_list(Exclusions *exclusions, const char *part) {
    if (exclusions->listed <= MOST_PARTS_LISTED) {
        part = exclusions->listed == MOST_PARTS_LISTED ? "..." : part;
        text_append(&exclusions->parts, "%s%.*s", exclusions->listed++ ? ", " : "",
                    part_name_length(part), part);
    }
}

flurry_status exclusions_check(const Exclusions *exclusions, const char *path,
                               flurry_error *error) {
    for (size_t index = 0; index < exclusions->count; index++) {
        if (!exclusions->matched[index]) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s: exclude: no part is named \"%s\"; it has %s",
                        path, exclusions->names[index],
                        exclusions->listed ? text_string(&exclusions->parts) : "no named parts");
        }
    }
    return FLURRY_OK;
}

void exclusions_free(Exclusions *exclusions) {
    free(exclusions->matched);
    text_free(&exclusions->parts);
}
