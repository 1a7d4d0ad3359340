// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is glibc's, for flock
#define _DEFAULT_SOURCE

#include "base/tree.h"

#include "base/file.h"
#include "base/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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

static flurry_status merge(const char *from, const char *into, const char *last,
                           flurry_error *error);

static flurry_status move(const char *from, const char *into, const char *name,
                          flurry_error *error) {
    char *source = string_format("%s/%s", from, name);
    char *target = string_format("%s/%s", into, name);
    flurry_status status = source && target ? FLURRY_OK : FAIL_MEMORY(error);
    if (!status && is_folder(source) && path_exists(target)) {
        status = merge(source, target, NULL, error);
    } else if (!status && rename(source, target) != 0) {
        status = FAIL_WRITE(error, target, strerror(errno));
    }
    free(target);
    free(source);
    return status;
}

static flurry_status merge(const char *from, const char *into, const char *last,
                           flurry_error *error) {
    Listing listing = {0};
    flurry_status status = folder_list(from, NULL, &listing, error);
    for (size_t index = 0; !status && index < listing.count; index++) {
        if (!last || !string_equal(listing.names[index], last)) {
            status = move(from, into, listing.names[index], error);
        }
    }
    listing_release(&listing);
    return status || !last ? status : move(from, into, last, error);
}

flurry_status folder_write(const char *folder, FolderWriter *write, const void *context,
                           const char *last, flurry_error *error) {
    TRY(folder_make(folder, error));
    char *drafts = string_format("%s/results.part", folder);
    TRY(drafts ? FLURRY_OK : FAIL_MEMORY(error));
    folder_remove(drafts);
    flurry_status status = folder_make(drafts, error);
    status = status ? status : write(context, drafts, error);
    status = status ? status : merge(drafts, folder, last, error);
    folder_remove(drafts);
    free(drafts);
    return status;
}

typedef bool NameTest(const char *name);

static void remove_within(const char *folder, const char *extension, NameTest *is_chosen) {
    Listing listing = {0};
    folder_list(folder, extension, &listing, NULL);
    for (size_t index = 0; index < listing.count; index++) {
        const char *name = listing.names[index];
        char *path = !is_chosen || is_chosen(name) ? string_format("%s/%s", folder, name) : NULL;
        if (path) {
            folder_remove(path);
        }
        free(path);
    }
    listing_release(&listing);
}

void folder_remove(const char *path) {
    if (is_folder(path)) {
        remove_within(path, NULL, NULL);
    }
    remove(path);
}

/* NAME.PROCESS.part */
static bool is_draft(const char *name) {
    const char *end = path_extension(name) - 1;
    const char *digits = end;
    while (digits > name && digits[-1] >= '0' && digits[-1] <= '9') {
        digits--;
    }
    return digits < end && digits > name + 1 && digits[-1] == '.';
}

void folder_remove_drafts(const char *path) {
    remove_within(path, "part", is_draft);
}

void folder_sync(const char *beside) {
    char *path = path_beside(beside, ".");
    const int descriptor = path ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(path);
}
