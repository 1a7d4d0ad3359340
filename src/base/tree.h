/* Whole folders: holding one against other processes, writing its files as one, and clearing it. */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include "base/error.h"

#include <stdbool.h>

/* Start from {0}. The system lets go of it when the process ends, however that is. */
typedef struct FolderLock {
    bool is_held;
    int descriptor;
} FolderLock;

/* False only if another has it: a file system that has no locks is no obstacle. */
bool folder_lock(const char *path, FolderLock *lock);
void folder_unlock(FolderLock *lock);

typedef flurry_status FolderWriter(const void *context, const char *drafts, flurry_error *error);

/* Has `write` fill a folder of drafts, and only then moves them into `folder`, where they replace
 * files of the same names. That named `last` goes last, so a folder that has it is complete. */
flurry_status folder_write(const char *folder, FolderWriter *write, const void *context,
                           const char *last, flurry_error *error);

/* With all that is in it, if it can. Links are not followed. */
void folder_remove(const char *path);

/* Removes the drafts that killed processes have left in a folder. */
void folder_remove_drafts(const char *path);

/* Puts the names in the folder that holds this file on the disk. */
void folder_sync(const char *beside);

#endif
