/* .flurry-manifest: the length and the checksum of each file that Flurry has written into a folder.
 *
 * A file is listed before it takes its name, and its earlier versions stay listed. So the list is
 * right wherever a process is killed. docs/results.md gives the format. */
#ifndef RESULTS_FOLDER_MANIFEST_H
#define RESULTS_FOLDER_MANIFEST_H

#include "base/error.h"
#include "base/file.h"

#include <jansson.h>

/* Start from {0}. */
typedef struct Manifest {
    const char *folder;
    char *path;
    json_t *files;   /* by name, a list of "LENGTH CHECKSUM" */
    FileStamp stamp; /* of its file, when that was last read or written */
    Text unsaved;    /* lines */
    bool is_compact; /* it has been written anew since it was opened */
} Manifest;

/* Reads it, if there is one. `folder` must outlive it. Release it whatever happens. */
flurry_status manifest_open(Manifest *manifest, const char *folder, flurry_error *error);
void manifest_release(Manifest *manifest);

/* Whether what the file at `path` holds is listed under that name. */
bool manifest_lists(Manifest *manifest, const char *name, const char *path);

/* Lists it so, in memory. */
flurry_status manifest_add(Manifest *manifest, const char *name, const char *path,
                           flurry_error *error);

/* Puts what has been added on the disk. */
flurry_status manifest_save(Manifest *manifest, flurry_error *error);

#endif
