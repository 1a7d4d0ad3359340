/* A file that is written piece by piece, and takes its name only once it is whole. */
#ifndef BASE_DRAFT_H
#define BASE_DRAFT_H

#include "base/text.h"

#include <stdint.h>

/* Start from {0}. It holds no file open, so there may be any number at once. */
typedef struct Draft {
    char *path;
    char *part; /* where it is until it is committed */
} Draft;

/* Release the draft even if this fails. */
flurry_status draft_begin(Draft *draft, const char *path, flurry_error *error);

flurry_status draft_append(const Draft *draft, const void *bytes, size_t count,
                           flurry_error *error);
flurry_status draft_append_text(const Draft *draft, const Text *text, flurry_error *error);

/* The first so many bytes of another file. */
flurry_status draft_append_file(const Draft *draft, const char *path, uint64_t bytes,
                                flurry_error *error);

/* Cuts it to a length. One that is not there is made. */
flurry_status draft_truncate(const Draft *draft, uint64_t bytes, flurry_error *error);

/* Replaces what was at the path, once the draft is on the disk. */
flurry_status draft_commit(const Draft *draft, flurry_error *error);

/* The same, and what was there is renamed to `previous` unless that is NULL. The names are on the
 * disk when it returns. */
flurry_status draft_commit_keeping(const Draft *draft, const char *previous, flurry_error *error);

/* Waits until what has been appended is on the disk. */
flurry_status draft_sync(const Draft *draft, flurry_error *error);

/* Removes what has not been committed. */
void draft_release(Draft *draft);

#endif
