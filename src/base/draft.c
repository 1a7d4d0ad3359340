#include "base/draft.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* `cause` is an errno, or 0. */
static flurry_status report(const Draft *draft, int cause, flurry_error *error) {
    return cause ? FAIL_WRITE(error, draft->path, strerror(cause)) : FLURRY_OK;
}

/* Returns 0 or the errno of the first call that failed. */
static int close_after(FILE *file, bool succeeded) {
    const int cause = succeeded ? 0 : errno;
    return file && fclose(file) != 0 && succeeded ? errno : cause;
}

/* The draft takes a name that no other file has. */
flurry_status draft_begin(Draft *draft, const char *path, flurry_error *error) {
    *draft = (Draft){.path = string_format("%s", path)};
    for (long number = getpid(); draft->path; number++) {
        char *part = string_format("%s.%ld.part", path, number);
        TRY(part ? FLURRY_OK : FAIL_MEMORY(error));
        FILE *file = fopen(part, "wbx");
        if (file) {
            draft->part = part;
            return report(draft, close_after(file, true), error);
        }
        const int cause = errno;
        free(part);
        TRY(cause == EEXIST ? FLURRY_OK : report(draft, cause, error));
    }
    return FAIL_MEMORY(error);
}

/* Mode "a" would start afresh on a draft that has been removed, and so make a file with no head. */
flurry_status draft_append(const Draft *draft, const void *bytes, size_t count,
                           flurry_error *error) {
    FILE *file = fopen(draft->part, "r+b");
    const bool written =
        file && fseeko(file, 0, SEEK_END) == 0 && fwrite(bytes, 1, count, file) == count;
    return report(draft, close_after(file, written), error);
}

flurry_status draft_append_text(const Draft *draft, const Text *text, flurry_error *error) {
    return text->failed ? FAIL_MEMORY(error)
                        : draft_append(draft, text_string(text), text->length, error);
}

flurry_status draft_append_file(const Draft *draft, const char *path, uint64_t bytes,
                                flurry_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return report(draft, errno, error);
    }
    flurry_status status = FLURRY_OK;
    char block[1 << 16];
    for (size_t count = 0; !status && bytes > 0; bytes -= count) {
        count = fread(block, 1, bytes < sizeof block ? bytes : sizeof block, file);
        status = count ? draft_append(draft, block, count, error) : report(draft, EIO, error);
    }
    fclose(file);
    return status;
}

flurry_status draft_truncate(const Draft *draft, uint64_t bytes, flurry_error *error) {
    FILE *file = fopen(draft->part, "ab");
    const bool is_cut = file && ftruncate(fileno(file), (off_t)bytes) == 0;
    return report(draft, close_after(file, is_cut), error);
}

flurry_status draft_sync(const Draft *draft, flurry_error *error) {
    FILE *file = fopen(draft->part, "r+b");
    return report(draft, close_after(file, file && fsync(fileno(file)) == 0), error);
}

static flurry_status replace(const Draft *draft, const char *previous, flurry_error *error) {
    TRY(draft_sync(draft, error));
    if (previous && rename(draft->path, previous) != 0 && errno != ENOENT) {
        return report(draft, errno, error);
    }
    return report(draft, rename(draft->part, draft->path) == 0 ? 0 : errno, error);
}

flurry_status draft_commit(const Draft *draft, flurry_error *error) {
    return replace(draft, NULL, error);
}

/* Puts the names in the folder that holds this file on the disk. */
static void folder_sync(const char *beside) {
    char *path = path_beside(beside, ".");
    const int descriptor = path ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(path);
}

flurry_status draft_commit_keeping(const Draft *draft, const char *previous, flurry_error *error) {
    TRY(replace(draft, previous, error));
    folder_sync(draft->path);
    return FLURRY_OK;
}

void draft_release(Draft *draft) {
    if (draft->part) {
        remove(draft->part);
    }
    free(draft->part);
    free(draft->path);
    *draft = (Draft){0};
}
