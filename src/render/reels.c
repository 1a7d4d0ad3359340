#include "render/reels.h"

#include "base/file.h"
#include "base/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A reel is named by its last step, in so many digits that the names sort as the steps do. */
enum { DIGITS = 16 };

static bool is_reel(const char *name) {
    return strspn(name, "0123456789") == DIGITS && string_equal(name + DIGITS, ".mp4");
}

flurry_status reels_begin(Reels *reels, const char *folder, uint64_t step, flurry_error *error) {
    reels->folder = string_format("%s", folder);
    Listing listing = {0};
    const flurry_status status =
        reels->folder ? folder_list(reels->folder, NULL, &listing, error) : FAIL_MEMORY(error);
    for (size_t index = 0; index < listing.count; index++) {
        const char *name = listing.names[index];
        char *path = string_format("%s/%s", folder, name);
        if (path && (!is_reel(name) || strtoull(name, NULL, 10) > step)) {
            remove(path);
        }
        free(path);
    }
    listing_release(&listing);
    return status;
}

flurry_status reels_add(Reels *reels, const Image *image, flurry_error *error) {
    if (!reels->open) {
        TRY(folder_make(reels->folder, error));
        char *path = string_format("%s/video.mp4", reels->folder);
        const flurry_status status =
            path ? video_start(path, image->width, image->height, &reels->open, error)
                 : FAIL_MEMORY(error);
        free(path);
        TRY(status);
    }
    return video_add(reels->open, image, error);
}

flurry_status reels_cut(Reels *reels, uint64_t step, flurry_error *error) {
    if (!reels->open) {
        return FLURRY_OK;
    }
    char *path = string_format("%s/%0*llu.mp4", reels->folder, DIGITS, (unsigned long long)step);
    const flurry_status status = path ? video_finish(reels->open, path, error) : FAIL_MEMORY(error);
    free(path);
    video_destroy(reels->open);
    reels->open = NULL;
    return status;
}

flurry_status reels_join(const Reels *reels, const char *path, flurry_error *error) {
    Listing listing = {0};
    Text script = {0};
    char *script_path = string_format("%s/reels.txt", reels->folder);
    flurry_status status =
        script_path ? folder_list(reels->folder, NULL, &listing, error) : FAIL_MEMORY(error);
    for (size_t index = 0; index < listing.count; index++) {
        if (is_reel(listing.names[index])) {
            text_append(&script, "file %s\n", listing.names[index]);
        }
    }
    if (!status && script.length > 0) {
        status = file_write(script_path, &script, error);
        status = status ? status : video_join(script_path, path, error);
        remove(script_path);
    }
    free(script_path);
    text_free(&script);
    listing_release(&listing);
    return status;
}

void reels_release(Reels *reels) {
    video_destroy(reels->open);
    if (reels->folder) {
        remove(reels->folder); /* if it is empty */
    }
    free(reels->folder);
    *reels = (Reels){0};
}
