#include "base/library.h"

#include <dlfcn.h>
#include <stddef.h>

bool library_is_present(const char *name) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL) != NULL;
}
