#include "api/needs.h"

#include "world/world.h"

#include <string.h>

void refuse_null(const char *function, const char *names, size_t place, flurry_error *error) {
    for (; place > 0; place--) {
        names += strcspn(names, ",") + strlen(", ");
    }
    error_set(error, "%s: `%.*s` is NULL", function, (int)strcspn(names, ","), names);
}

flurry_status check_strings(const char *name, const char *const *strings, size_t count,
                            flurry_error *error) {
    for (size_t index = 0; index < count; index++) {
        if (!strings || !strings[index]) {
            return FAIL(error, FLURRY_BAD_INPUT, "%s[%zu] is NULL", name, index);
        }
    }
    return FLURRY_OK;
}

flurry_status check_is_no_input(const flurry_sim *sim, const char *path, flurry_error *error) {
    return scene_has_input(sim->scene, path)
               ? FAIL(error, FLURRY_BAD_INPUT,
                      "%s: is one of the run's inputs; write to another file", path)
               : FLURRY_OK;
}
