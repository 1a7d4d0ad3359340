/* Shared libraries that a machine may lack, or that are too slow to load for nothing. */
#ifndef BASE_SYSTEM_LIBRARY_H
#define BASE_SYSTEM_LIBRARY_H

#include "base/error.h"

#include <stdbool.h>

/* True if the library with that file name can be loaded; it then stays loaded. */
bool library_is_present(const char *name);

typedef struct LibrarySymbol {
    const char *name; /* NULL ends a list */
    void *pointer;    /* the address of the function pointer that is to be set */
} LibrarySymbol;

/* Loads a library for good, and finds its functions. */
flurry_status library_load(const char *name, const LibrarySymbol *symbols, flurry_error *error);

#endif
