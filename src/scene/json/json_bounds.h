/* Holding JSON to its limits before it is parsed, which takes a hundred bytes or more a value. */
#ifndef SCENE_JSON_JSON_BOUNDS_H
#define SCENE_JSON_JSON_BOUNDS_H

#include "base/error.h"

#include <stddef.h>

/* The length of the string whose opening quote starts `text`, with both its quotes. */
size_t json_quoted_length(const char *text);

/* The text has no comments, but need not be valid. No list in it may hold more than `most_objects`
 * objects. `source` names it in a message. */
flurry_status json_check_bounds(const char *source, const char *text, size_t most_objects,
                                flurry_error *error);

#endif
