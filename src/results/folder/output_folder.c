#include "results/folder/output_folder.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/tree.h"
#include "results/folder/adoption.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

flurry_status output_folder_open(OutputFolder *folder, const char *path, const Scene *scene,
                                 flurry_error *error) {
    *folder = (OutputFolder){.path = string_format("%s", path),
                             .scene = scene,
                             .drafts = json_object(),
                             .current = json_object()};
    TRY(folder->path && folder->drafts && folder->current ? FLURRY_OK : FAIL_MEMORY(error));
    TRY(manifest_open(&folder->manifest, folder->path, error));
    return path_exists(folder->manifest.path) ? FLURRY_OK : adopt_outputs(&folder->manifest, error);
}

/* The folder of drafts goes with the last one in it. */
void output_folder_discard(OutputFolder *folder) {
    const char *name;
    json_t *draft;
    json_object_foreach(folder->drafts, name, draft) {
        const char *path = json_string_value(draft);
        char *parent = string_format("%.*s", (int)(path_name(path) - path), path);
        remove(path);
        if (parent) {
            remove(parent);
        }
        free(parent);
    }
    json_object_clear(folder->drafts);
}

void output_folder_close(OutputFolder *folder) {
    output_folder_discard(folder);
    manifest_release(&folder->manifest);
    json_decref(folder->current);
    json_decref(folder->drafts);
    free(folder->path);
    *folder = (OutputFolder){0};
}

static char *path_of(const OutputFolder *folder, const char *name) {
    return string_format("%s/%s", folder->path, name);
}

static bool is_own(OutputFolder *folder, const char *name, const char *path) {
    const OutputName *known = output_name_find(name);
    return known && output_is_unlisted(known) ? output_has_signature(known, path)
                                              : manifest_lists(&folder->manifest, name, path);
}

bool output_folder_owns(OutputFolder *folder, const char *name) {
    char *path = path_of(folder, name);
    const bool owns = path && is_own(folder, name, path);
    free(path);
    return owns;
}

static flurry_status refuse(const char *path, const char *cause, flurry_error *error) {
    return FAIL(error, FLURRY_BAD_INPUT, "%s: %s. Move or rename it, or write to another folder",
                path, cause);
}

static flurry_status check_file(OutputFolder *folder, const char *name, const char *path,
                                flurry_error *error) {
    if (!path_is_taken(path)) {
        return FLURRY_OK;
    }
    if (folder->scene && scene_has_input(folder->scene, path)) {
        return refuse(path, "is one of the run's inputs, and a result would take its place", error);
    }
    return is_own(folder, name, path) ? FLURRY_OK
           : json_object_get(folder->manifest.files, name)
               ? refuse(path, "has been changed since Flurry wrote it, and would be lost", error)
               : refuse(path, "is not a file that Flurry wrote, and would be lost", error);
}

static flurry_status check_parent(const OutputFolder *folder, const char *name,
                                  flurry_error *error) {
    const char *slash = strchr(name, '/');
    if (!slash) {
        return FLURRY_OK;
    }
    char *parent = string_format("%s/%.*s", folder->path, (int)(slash - name), name);
    TRY(parent ? FLURRY_OK : FAIL_MEMORY(error));
    const flurry_status status = path_is_taken(parent) && !folder_has(parent, ".")
                                     ? refuse(parent, "is where a folder of results must be", error)
                                     : FLURRY_OK;
    free(parent);
    return status;
}

flurry_status output_folder_check(OutputFolder *folder, const char *name, flurry_error *error) {
    TRY(check_parent(folder, name, error));
    char *path = path_of(folder, name);
    const flurry_status status = path ? check_file(folder, name, path, error) : FAIL_MEMORY(error);
    free(path);
    return status;
}

flurry_status output_folder_check_all(OutputFolder *folder, const char *pattern,
                                      flurry_error *error) {
    TRY(check_parent(folder, pattern, error));
    Listing listing;
    flurry_status status = folder_list_matches(folder->path, pattern, &listing, error);
    for (size_t index = 0; !status && index < listing.count; index++) {
        status = output_folder_check(folder, listing.names[index], error);
    }
    listing_release(&listing);
    return status;
}

flurry_status output_folder_check_kind(OutputFolder *folder, OutputKind kind, flurry_error *error) {
    const OutputName *known;
    for (size_t row = 0; (known = output_name_at(row)); row++) {
        TRY(known->kind == kind ? output_folder_check_all(folder, known->pattern, error)
                                : FLURRY_OK);
    }
    return FLURRY_OK;
}

flurry_status output_folder_draft(OutputFolder *folder, const char *name, const char **path,
                                  flurry_error *error) {
    TRY(check_parent(folder, name, error));
    TRY(folder_make(folder->path, error));
    const char *own = path_name(name);
    char *drafts = string_format("%s/%.*s%s", folder->path, (int)(own - name), name, DRAFTS_FOLDER);
    char *draft = drafts ? string_format("%s/%s", drafts, own) : NULL;
    flurry_status status = draft ? folder_make(drafts, error) : FAIL_MEMORY(error);
    if (!status && json_object_set_new_nocheck(folder->drafts, name, json_string_nocheck(draft))) {
        status = FAIL_MEMORY(error);
    }
    *path = json_string_value(json_object_get(folder->drafts, name));
    free(draft);
    free(drafts);
    return status;
}

flurry_status output_folder_draft_text(OutputFolder *folder, const char *name, const Text *contents,
                                       flurry_error *error) {
    const char *path = NULL;
    TRY(output_folder_draft(folder, name, &path, error));
    return file_write(path, contents, error);
}

/* It is checked again, as a run is long enough for a file to be put in its way. */
static flurry_status enter(OutputFolder *folder, const char *name, const char *draft,
                           flurry_error *error) {
    TRY(output_folder_check(folder, name, error));
    return manifest_add(&folder->manifest, name, draft, error);
}

static flurry_status put_in_place(OutputFolder *folder, const char *name, const char *draft,
                                  flurry_error *error) {
    char *path = path_of(folder, name);
    file_touch(draft); /* so that the last to be committed is the newest */
    const flurry_status status = !path ? FAIL_MEMORY(error)
                                 : rename(draft, path) == 0
                                     ? FLURRY_OK
                                     : FAIL_WRITE(error, path, strerror(errno));
    free(path);
    output_folder_keep(folder, name);
    return status;
}

flurry_status output_folder_commit(OutputFolder *folder, flurry_error *error) {
    const char *name;
    json_t *draft;
    json_object_foreach(folder->drafts, name, draft) {
        TRY(enter(folder, name, json_string_value(draft), error));
    }
    TRY(json_object_size(folder->drafts) ? manifest_save(&folder->manifest, error) : FLURRY_OK);
    json_object_foreach(folder->drafts, name, draft) {
        TRY(put_in_place(folder, name, json_string_value(draft), error));
    }
    output_folder_discard(folder);
    return FLURRY_OK;
}

flurry_status output_folder_commit_file(OutputFolder *folder, const char *name, const char *draft,
                                        flurry_error *error) {
    TRY(enter(folder, name, draft, error));
    TRY(manifest_save(&folder->manifest, error));
    return put_in_place(folder, name, draft, error);
}

void output_folder_keep(OutputFolder *folder, const char *name) {
    json_object_set_new_nocheck(folder->current, name, json_null());
}

void output_folder_remove(OutputFolder *folder, const char *name) {
    char *path = path_of(folder, name);
    if (path && check_file(folder, name, path, NULL) == FLURRY_OK) {
        remove(path);
    }
    free(path);
}

void output_folder_prune(OutputFolder *folder, OutputKind kind) {
    const OutputName *known;
    for (size_t row = 0; (known = output_name_at(row)); row++) {
        Listing listing = {0};
        if (known->kind == kind) {
            folder_list_matches(folder->path, known->pattern, &listing, NULL);
        }
        for (size_t index = 0; index < listing.count; index++) {
            const char *name = listing.names[index];
            if (output_name_find(name) == known && !json_object_get(folder->current, name)) {
                output_folder_remove(folder, name);
            }
        }
        listing_release(&listing);
    }
}

void output_folder_clear_drafts(OutputFolder *folder) {
    const char *subfolder;
    for (size_t index = 0; (subfolder = output_subfolder_at(index)); index++) {
        char *path = string_format("%s/%s/%s", folder->path, subfolder, DRAFTS_FOLDER);
        if (path) {
            folder_remove(path);
        }
        free(path);
    }
    Listing listing;
    folder_list_matches(folder->path, "checkpoint.flurry.*.part", &listing, NULL);
    for (size_t index = 0; index < listing.count; index++) {
        output_folder_remove(folder, listing.names[index]);
    }
    listing_release(&listing);
}
