/* How a user names the parts of a model. */
#ifndef IO_PART_NAMES_H
#define IO_PART_NAMES_H

#include <stdbool.h>

/* Whether `wanted` is the whole of a part's name, apart from case and spaces, with * for any text.
 * Assimp names an IFC element CLASS_NAME_ID, and each of those will do as well: the class with or
 * without its "Ifc" and its "StandardCase". */
bool part_is_named(const char *part, const char *wanted);

/* The length of a part's name without an IFC element's id. */
int part_name_length(const char *part);

#endif
