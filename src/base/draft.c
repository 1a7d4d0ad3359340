#include "base/draft.h"

#include "base/tree.h"

#include <errno.h>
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

flurry_status draft_begin(Draft *draft, const char *path, flurry_error *error) {
    *draft = (Draft){string_format("%s", path), string_format("%s.%ld.part", path, (long)getpid())};
    if (!draft->path || !draft->part) {
        return FAIL_MEMORY(error);
    }
    FILE *file = fopen(draft->part, "wb");
    return report(draft, close_after(file, file != NULL), error);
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
