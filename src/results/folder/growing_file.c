#include "results/folder/growing_file.h"

#include "base/checksum.h"
#include "base/path.h"

#include <stdlib.h>

static flurry_status take_name(GrowingFile *file, OutputFolder *folder, const char *name,
                               flurry_error *error) {
    *file = (GrowingFile){.folder = folder,
                          .name = string_format("%s", name),
                          .draft.path = string_format("%s/%s", folder->path, name)};
    char *part = string_format("%s.part", name);
    char *parent = string_format("%s/%.*s", folder->path, (int)(path_name(name) - name), name);
    flurry_status status = file->name && file->draft.path && part && parent
                               ? output_folder_check(folder, part, error)
                               : FAIL_MEMORY(error);
    status = status ? status : folder_make(parent, error);
    free(parent);
    free(part);
    TRY(status);
    file->draft.part = string_format("%s.part", file->draft.path);
    return file->draft.part ? FLURRY_OK : FAIL_MEMORY(error);
}

flurry_status growing_file_begin(GrowingFile *file, OutputFolder *folder, const char *name,
                                 flurry_error *error) {
    TRY(take_name(file, folder, name, error));
    return draft_truncate(&file->draft, 0, error);
}

flurry_status growing_file_resume(GrowingFile *file, OutputFolder *folder, const char *name,
                                  Bookmark mark, const Notifier *notifier, flurry_error *error) {
    TRY(take_name(file, folder, name, error));
    if (checksum_matches(file->draft.part, mark.bytes, mark.checksum)) {
        file->end = mark;
        file->is_needed = true;
        return draft_truncate(&file->draft, mark.bytes, error);
    }
    TRY(draft_truncate(&file->draft, 0, error));
    if (!checksum_matches(file->draft.path, mark.bytes, mark.checksum)) {
        notify(notifier, FLURRY_NOTICE_WARNING,
               "%s has been removed or changed since the checkpoint, so it starts anew",
               file->draft.path);
        return FLURRY_OK;
    }
    file->end = mark;
    return draft_append_file(&file->draft, file->draft.path, mark.bytes, error);
}

flurry_status growing_file_append(GrowingFile *file, const Text *text, flurry_error *error) {
    TRY(draft_append_text(&file->draft, text, error));
    file->end = (Bookmark){file->end.bytes + text->length,
                           checksum_extend(file->end.checksum, text->data, text->length)};
    return FLURRY_OK;
}

flurry_status growing_file_secure(GrowingFile *file, flurry_error *error) {
    TRY(draft_sync(&file->draft, error));
    file->is_needed = true;
    return FLURRY_OK;
}

flurry_status growing_file_commit(GrowingFile *file, flurry_error *error) {
    TRY(draft_sync(&file->draft, error));
    return output_folder_commit_file(file->folder, file->name, file->draft.part, error);
}

void growing_file_release(GrowingFile *file) {
    if (file->is_needed) {
        free(file->draft.part);
        file->draft.part = NULL;
    }
    draft_release(&file->draft);
    free(file->name);
    *file = (GrowingFile){0};
}
