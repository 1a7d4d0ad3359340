/* The kinds of value that a scene's groups and components share. */
#ifndef SCENE_VALUES_H
#define SCENE_VALUES_H

#include "base/maths.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct OptionalNumber {
    bool given;
    double value;
} OptionalNumber;

typedef struct Extent {
    int dimensions; /* with 2, y is 0 */
    Vec3 length;
} Extent;

typedef struct Points {
    Vec3 *at;
    size_t count;
} Points;

typedef struct Names {
    const char **at; /* the JSON owns the strings */
    size_t count;
} Names;

/* With no text, the number. */
typedef struct Literal {
    const char *text; /* the JSON owns it */
    double number;
} Literal;

enum { MOST_LITERALS = 12 };

typedef struct Literals {
    bool given;
    size_t count;
    Literal at[MOST_LITERALS];
} Literals;

#endif
