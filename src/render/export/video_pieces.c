#include "render/export/video_pieces.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/tree.h"

#include <stdio.h>
#include <stdlib.h>

static char *path_among(const OutputFolder *folder, const char *name) {
    return string_format("%s/checkpoint.video/%s", folder->path, name);
}

/* Their folder goes with the last of them. */
void video_pieces_drop_after(OutputFolder *folder, uint64_t step) {
    Listing listing;
    folder_list_matches(folder->path, VIDEO_PIECES, &listing, NULL);
    for (size_t index = 0; index < listing.count; index++) {
        if (strtoull(path_name(listing.names[index]), NULL, 10) > step) {
            output_folder_remove(folder, listing.names[index]);
        }
    }
    listing_release(&listing);
    char *path = path_among(folder, "");
    if (path) {
        remove(path);
    }
    free(path);
}

flurry_status video_pieces_add(VideoPieces *pieces, const Image *image, flurry_error *error) {
    if (!pieces->open) {
        char *drafts = path_among(pieces->folder, DRAFTS_FOLDER);
        char *path = path_among(pieces->folder, DRAFTS_FOLDER "/video.mp4");
        flurry_status status = drafts && path ? folder_make(drafts, error) : FAIL_MEMORY(error);
        status =
            status ? status : video_start(path, image->width, image->height, &pieces->open, error);
        free(path);
        free(drafts);
        TRY(status);
    }
    return video_add(pieces->open, image, error);
}

/* A piece is named by its last step, in so many digits that the names sort as the steps do. */
flurry_status video_pieces_cut(VideoPieces *pieces, uint64_t step, flurry_error *error) {
    if (!pieces->open) {
        return FLURRY_OK;
    }
    const Label name = label_format("checkpoint.video/%016llu.mp4", (unsigned long long)step);
    const char *path = NULL;
    flurry_status status = output_folder_draft(pieces->folder, name.text, &path, error);
    status = status ? status : video_finish(pieces->open, path, error);
    video_destroy(pieces->open);
    pieces->open = NULL;
    return status ? status : output_folder_commit(pieces->folder, error);
}

flurry_status video_pieces_join(const VideoPieces *pieces, flurry_error *error) {
    Listing listing = {0};
    Text script = {0};
    char *script_path = path_among(pieces->folder, ".flurry-pieces");
    flurry_status status =
        script_path ? folder_list_matches(pieces->folder->path, VIDEO_PIECES, &listing, error)
                    : FAIL_MEMORY(error);
    for (size_t index = 0; index < listing.count; index++) {
        text_append(&script, "file %s\n", path_name(listing.names[index]));
    }
    if (!status && script.length > 0) {
        const char *path = NULL;
        status = file_write(script_path, &script, error);
        status = status ? status : output_folder_draft(pieces->folder, "video.mp4", &path, error);
        status = status ? status : video_join(script_path, path, error);
        remove(script_path);
    }
    free(script_path);
    text_free(&script);
    listing_release(&listing);
    return status;
}

void video_pieces_release(VideoPieces *pieces) {
    video_destroy(pieces->open);
    char *drafts = path_among(pieces->folder, DRAFTS_FOLDER);
    if (drafts) {
        folder_remove(drafts);
    }
    free(drafts);
    video_pieces_drop_after(pieces->folder, UINT64_MAX);
    *pieces = (VideoPieces){0};
}
