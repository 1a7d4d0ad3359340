#include "base/system/library.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

bool library_is_present(const char *name) {
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL) != NULL;
}

flurry_status library_load(const char *name, const LibrarySymbol *symbols, flurry_error *error) {
    void *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    void *found = library;
    for (const LibrarySymbol *symbol = symbols; found && symbol->name; symbol++) {
        found = dlsym(library, symbol->name);
        memcpy(symbol->pointer, &found, sizeof found);
    }
    return found ? FLURRY_OK
                 : FAIL(error, FLURRY_NO_RESOURCES, "%s cannot be loaded: %s", name, dlerror());
}
