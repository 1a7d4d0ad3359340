/* Whole folders: holding one against other processes, moving its files, and clearing it. */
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

/* Moves all that is in one folder into another, where it replaces files of the same names. That
 * named `last` goes last. */
flurry_status folder_merge(const char *from, const char *into, const char *last,
                           flurry_error *error);

/* With all that is in it, if it can. Links are not followed. */
void folder_remove(const char *path);

/* Removes the drafts that killed processes have left in a folder. */
void folder_remove_drafts(const char *path);

/* Puts the names in the folder that holds this file on the disk. */
void folder_sync(const char *beside);

#endif
