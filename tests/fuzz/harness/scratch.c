#include "fuzz/target.h"

#include "base/tree.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX];
static bool is_confined;

static void remove_folder(void) {
    folder_remove(folder);
}

const char *fuzz_file(const char *name, const void *bytes, size_t count) {
    static char path[PATH_MAX + sizeof(Label)];
    if (!*folder) {
        char made[] = "fuzz-XXXXXX";
        fuzz_require(mkdtemp(made) && realpath(made, folder), "%s\n", strerror(errno));
        atexit(remove_folder);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    unlink(path);
    FILE *file = fopen(path, "wb");
    fuzz_require(file && fwrite(bytes, 1, count, file) == count && fclose(file) == 0, "%s\n", path);
    return path;
}

/* The linker sends the library's calls here. It looks at every file so before it reads it. */
// NOLINTBEGIN(clang-diagnostic-reserved-*)
int __real_stat(const char *path, struct stat *facts);
int __wrap_stat(const char *path, struct stat *facts);

int __wrap_stat(const char *path, struct stat *facts) {
    const bool is_inside =
        *folder && strncmp(path, folder, strlen(folder)) == 0 && !strstr(path, "..");
    if (is_confined && !is_inside) {
        errno = ENOENT;
        return -1;
    }
    return __real_stat(path, facts);
}
// NOLINTEND(clang-diagnostic-reserved-*)

void fuzz_confined(const uint8_t *bytes, size_t count) {
    is_confined = true;
    fuzz_one(bytes, count);
    is_confined = false;
}

void fuzz_unconfined(void (*prepare)(void)) {
    is_confined = false;
    prepare();
    is_confined = true;
}

bool fuzz_accepted(flurry_status status, const flurry_error *error) {
    const bool is_too_large = status == FLURRY_NO_RESOURCES && strstr(error->message, "too much");
    fuzz_require(status == FLURRY_OK ||
                     (*error->message && (status == FLURRY_BAD_INPUT || is_too_large)),
                 "status %d, \"%s\"\n", status, error->message);
    return status == FLURRY_OK;
}
