#include "base/system/temporary.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

flurry_status temporary_make(Temporary *file, flurry_error *error) {
    const char *folder = getenv("TMPDIR");
    file->path = string_format("%s/flurry-XXXXXX", folder && *folder == '/' ? folder : "/tmp");
    file->descriptor = file->path ? mkstemp(file->path) : -1;
    return !file->path            ? FAIL_MEMORY(error)
           : file->descriptor < 0 ? FAIL_WRITE(error, file->path, strerror(errno))
                                  : FLURRY_OK;
}

void temporary_remove(const Temporary *file) {
    if (file->descriptor >= 0) {
        close(file->descriptor);
        unlink(file->path);
    }
    free(file->path);
}

bool temporary_append(const Temporary *file, const void *bytes, size_t count) {
    return write(file->descriptor, bytes, count) == (ssize_t)count;
}
