/* The names of cases' folders. They go by the values alone, so a case keeps its folder when the
 * sweep grows. None holds anything that a file system, a shell or an address would act on.
 * The caller frees the results, which are NULL without memory. */
#ifndef SWEEP_NAMING_H
#define SWEEP_NAMING_H

#include "scene/json/json_text.h"

/* "12", "les", "4_0_0" for a vector; anything else as a likeness and a checksum. */
char *naming_value(const json_t *value);

/* "PATH=VALUE", of a path and such a name. */
char *naming_part(const char *path, const char *value_name);

/* "PART,PART". It sorts the parts, so the order in which keys were given does not count. */
char *naming_case(char **parts, size_t count);

#endif
