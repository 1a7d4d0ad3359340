/* How a user names the parts of a model. */
#ifndef IO_PART_NAMES_H
#define IO_PART_NAMES_H

#include "base/text.h"

/* Whether `wanted` is the whole of a part's name, apart from case and spaces, with * for any text.
 * An IFC element is named CLASS_NAME_ID, and each of those will do as well: the class with or
 * without its "Ifc" and its "StandardCase". */
bool part_is_named(const char *part, const char *wanted);

/* The names that a scene leaves out of a model, while that is read. */
typedef struct Exclusions {
    const char *const *names;
    size_t count;
    bool *matched; /* each of them; owned */
    Text parts;    /* the first few that the file has, for a message */
    int listed;
} Exclusions;

/* Whether any of them names a part. */
bool exclusions_match(Exclusions *exclusions, const char *part);

/* Notes a name that a user could give. */
void exclusions_list(Exclusions *exclusions, const char *part);

/* Fails if one has matched nothing. */
flurry_status exclusions_check(const Exclusions *exclusions, const char *path, flurry_error *error);
void exclusions_free(Exclusions *exclusions);

#endif
