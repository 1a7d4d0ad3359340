/* A file that grows all through a run, and that a resumed run takes up from an earlier length. */
#ifndef RESULTS_FOLDER_GROWING_FILE_H
#define RESULTS_FOLDER_GROWING_FILE_H

#include "base/draft.h"
#include "base/notifier.h"
#include "results/folder/output_folder.h"

/* How much had been written at some time. */
typedef struct Bookmark {
    uint64_t bytes;
    uint32_t checksum;
} Bookmark;

/* Start from {0}, and release it whatever happens. Until it is committed it is NAME.part. */
typedef struct GrowingFile {
    OutputFolder *folder;
    char *name;
    Draft draft;
    Bookmark end;
    bool is_needed; /* by a checkpoint */
} GrowingFile;

flurry_status growing_file_begin(GrowingFile *file, OutputFolder *folder, const char *name,
                                 flurry_error *error);

/* Goes on from a bookmark in the draft or in the committed file, which stays as it is. If neither
 * begins as it did then, it starts empty, with a warning. */
flurry_status growing_file_resume(GrowingFile *file, OutputFolder *folder, const char *name,
                                  Bookmark mark, const Notifier *notifier, flurry_error *error);

flurry_status growing_file_append(GrowingFile *file, const Text *text, flurry_error *error);

/* Puts it on the disk, for a checkpoint. From then on releasing it leaves it there. */
flurry_status growing_file_secure(GrowingFile *file, flurry_error *error);

flurry_status growing_file_commit(GrowingFile *file, flurry_error *error);
void growing_file_release(GrowingFile *file);

#endif
