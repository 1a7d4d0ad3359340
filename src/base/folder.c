#include "base/folder.h"

#include "base/array.h"
#include "base/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static flurry_status add_names(DIR *folder, const char *extension, Listing *listing,
                               flurry_error *error) {
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.' ||
            (extension && !string_equal(path_extension(entry->d_name), extension))) {
            continue;
        }
        char *name = string_format("%s", entry->d_name);
        if (!name || !ARRAY_RESERVE(listing->names, listing->capacity, listing->count + 1)) {
            free(name);
            return FAIL_MEMORY(error);
        }
        listing->names[listing->count++] = name;
    }
    if (listing->count > 0) {
        qsort(listing->names, listing->count, sizeof *listing->names, compare_names);
    }
    return FLURRY_OK;
}

flurry_status folder_list(const char *beside, const char *extension, Listing *listing,
                          flurry_error *error) {
    *listing = (Listing){0};
    char *path = path_beside(beside, ".");
    if (!path) {
        return FAIL_MEMORY(error);
    }
    DIR *folder = opendir(path);
    free(path);
    if (!folder) {
        return FLURRY_OK;
    }
    const flurry_status status = add_names(folder, extension, listing, error);
    closedir(folder);
    return status;
}

void listing_release(Listing *listing) {
    for (size_t index = 0; index < listing->count; index++) {
        free(listing->names[index]);
    }
    free(listing->names);
    *listing = (Listing){0};
}

flurry_status file_claim(const char *stem, const char *extension, char **path,
                         flurry_error *error) {
    for (unsigned number = 1; (*path = string_format("%s-%u.%s", stem, number, extension));
         number++) {
        bool is_new = false;
        const flurry_status status = file_create(*path, &is_new, error);
        if (is_new) {
            return FLURRY_OK;
        }
        free(*path);
        *path = NULL;
        TRY(status);
    }
    return FAIL_MEMORY(error);
}

FileStamp file_stamp(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return (FileStamp){0};
    }
    return (FileStamp){facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec, facts.st_size, facts.st_ino};
}

bool file_stamps_equal(FileStamp a, FileStamp b) {
    return a.seconds == b.seconds && a.nanoseconds == b.nanoseconds && a.bytes == b.bytes &&
           a.identity == b.identity;
}
