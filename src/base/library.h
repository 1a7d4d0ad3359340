/* Shared libraries that a machine may lack. */
#ifndef BASE_LIBRARY_H
#define BASE_LIBRARY_H

#include <stdbool.h>

/* True if the library with that file name can be loaded; it then stays loaded. */
bool library_is_present(const char *name);

#endif
