/* Looking into folders, and noticing when their files change. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include "base/error.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from {0}. */
typedef struct Listing {
    char **names;
    size_t count, capacity;
} Listing;

/* The sorted names of the files with that extension, or with NULL any, in the folder that holds the
 * file `beside`, hidden ones left out. A folder that cannot be read has none. Release it even on
 * failure. */
flurry_status folder_list(const char *beside, const char *extension, Listing *listing,
                          flurry_error *error);
void listing_release(Listing *listing);

/* Makes the first of STEM-1.EXTENSION, STEM-2.EXTENSION, ... that does not exist, as an empty file,
 * so that no other writer can take the name. The caller frees `path`. */
flurry_status file_claim(const char *stem, const char *extension, char **path, flurry_error *error);

/* Differs after each write or replacement of a file. All zero for a file that is missing. */
typedef struct FileStamp {
    int64_t seconds, nanoseconds, bytes;
    uint64_t identity;
} FileStamp;

FileStamp file_stamp(const char *path);
bool file_stamps_equal(FileStamp a, FileStamp b);

#endif
