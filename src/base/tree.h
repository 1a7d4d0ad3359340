/* Whole folders: holding one against other processes, and clearing it. */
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

/* With all that is in it but hidden files, if it can. Links are not followed. */
void folder_remove(const char *path);

#endif
