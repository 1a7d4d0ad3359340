/* ZIP archives, by minizip. */
#ifndef IO_SERIES_ZIP_H
#define IO_SERIES_ZIP_H

#include "base/text.h"

typedef struct ZipContents {
    size_t members;
    double bytes;     /* unpacked */
    bool is_workbook; /* of Excel */
} ZipContents;

/* Reads only the directory. */
flurry_status zip_survey(const char *path, ZipContents *contents, flurry_error *error);

typedef flurry_status ZipVisitor(void *context, const char *name, const char *unpacked_path,
                                 flurry_error *error);

/* Unpacks each member in turn to a temporary file, whose name owes nothing to the member's.
 * Folders, empty and hidden files are passed over. */
flurry_status zip_visit(const char *path, ZipVisitor *visit, void *context, flurry_error *error);

/* Visits one temporary file: the archive without that member. */
flurry_status zip_visit_copy(const char *path, const char *left_out, ZipVisitor *visit,
                             void *context, flurry_error *error);

/* Appends the first member with that extension. One of more than `most_bytes` is refused or, if
 * `only_start`, cut soon after. */
flurry_status zip_read(const char *path, const char *extension, size_t most_bytes, bool only_start,
                       Text *contents, flurry_error *error);

#endif
