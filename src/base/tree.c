// NOLINTNEXTLINE(clang-diagnostic-reserved-*): the name is glibc's, for flock
#define _DEFAULT_SOURCE

#include "base/tree.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_lock(const char *path, FolderLock *lock) {
    const int descriptor = lock->is_held ? -1 : open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return true;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        return false;
    }
    *lock = (FolderLock){true, descriptor};
    return true;
}

void folder_unlock(FolderLock *lock) {
    if (lock->is_held) {
        close(lock->descriptor);
    }
    *lock = (FolderLock){0};
}

static bool is_folder(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

void folder_remove(const char *path) {
    Listing listing = {0};
    if (is_folder(path)) {
        folder_list(path, NULL, &listing, NULL);
    }
    for (size_t index = 0; index < listing.count; index++) {
        char *inner = string_format("%s/%s", path, listing.names[index]);
        if (inner) {
            folder_remove(inner);
        }
        free(inner);
    }
    listing_release(&listing);
    remove(path);
}
