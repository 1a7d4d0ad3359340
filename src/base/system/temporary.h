/* A file of our own in the system's folder for them. */
#ifndef BASE_SYSTEM_TEMPORARY_H
#define BASE_SYSTEM_TEMPORARY_H

#include "base/text.h"

typedef struct Temporary {
    char *path;
    int descriptor;
} Temporary;

/* Remove it either way. */
flurry_status temporary_make(Temporary *file, flurry_error *error);
void temporary_remove(const Temporary *file);

/* False if there is no room. */
bool temporary_append(const Temporary *file, const void *bytes, size_t count);

#endif
