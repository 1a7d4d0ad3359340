#include "results/folder/manifest.h"

#include "base/checksum.h"
#include "base/draft.h"
#include "base/limits.h"
#include "base/path.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char heading[] = "flurry manifest 1\n";

static bool has_version(const json_t *versions, const char *version) {
    for (size_t index = 0; index < json_array_size(versions); index++) {
        if (string_equal(json_string_value(json_array_get(versions, index)), version)) {
            return true;
        }
    }
    return false;
}

static void add_version(Manifest *manifest, const char *name, const char *version) {
    if (!json_object_get(manifest->files, name)) {
        json_object_set_new_nocheck(manifest->files, name, json_array());
    }
    json_t *versions = json_object_get(manifest->files, name);
    if (!has_version(versions, version)) {
        json_array_append_new(versions, json_string(version));
    }
}

/* A last line without its end was being written when its process was killed. */
static void read_lines(Manifest *manifest, char *line) {
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        char *gap = strchr(line, ' ');
        gap = gap ? strchr(gap + 1, ' ') : NULL;
        if (gap) {
            *gap = '\0';
            add_version(manifest, gap + 1, line);
        }
    }
}

static flurry_status read_file(Manifest *manifest, flurry_error *error) {
    manifest->stamp = file_stamp(manifest->path);
    if (!path_is_taken(manifest->path)) {
        return FLURRY_OK;
    }
    Text text = {0};
    flurry_status status = file_read(manifest->path, MOST_TEXT_BYTES, &text, error);
    if (!status && strncmp(text.data, heading, strlen(heading)) != 0) {
        status =
            FAIL(error, FLURRY_BAD_INPUT,
                 "%s: is damaged, or needs a newer Flurry; choose another folder", manifest->path);
    }
    if (!status) {
        read_lines(manifest, text.data + strlen(heading));
    }
    text_free(&text);
    return status;
}

flurry_status manifest_open(Manifest *manifest, const char *folder, flurry_error *error) {
    *manifest = (Manifest){.folder = folder,
                           .path = string_format("%s/.flurry-manifest", folder),
                           .files = json_object()};
    return manifest->path && manifest->files ? read_file(manifest, error) : FAIL_MEMORY(error);
}

void manifest_release(Manifest *manifest) {
    text_free(&manifest->unsaved);
    json_decref(manifest->files);
    free(manifest->path);
    *manifest = (Manifest){0};
}

/* Takes in what another writer has listed since. */
static void manifest_refresh(Manifest *manifest) {
    if (!file_stamps_equal(manifest->stamp, file_stamp(manifest->path))) {
        read_file(manifest, NULL);
        manifest->is_compact = false;
    }
}

/* Empty if it cannot be read. */
static Label version_of(const char *path) {
    uint32_t checksum = 0;
    return file_is_plain(path) && checksum_of_file(path, &checksum)
               ? label_format("%" PRId64 " %08" PRIx32, file_stamp(path).bytes, checksum)
               : (Label){""};
}

bool manifest_lists(Manifest *manifest, const char *name, const char *path) {
    manifest_refresh(manifest);
    const json_t *versions = json_object_get(manifest->files, name);
    return versions && has_version(versions, version_of(path).text);
}

flurry_status manifest_add(Manifest *manifest, const char *name, const char *path,
                           flurry_error *error) {
    const Label version = version_of(path);
    TRY(*version.text ? FLURRY_OK : FAIL_WRITE(error, path, "it cannot be read back"));
    add_version(manifest, name, version.text);
    text_append(&manifest->unsaved, "%s %s\n", version.text, name);
    return FLURRY_OK;
}

/* Versions that have another length than their file has now are left out. */
static void append_current(Text *text, const Manifest *manifest) {
    const char *name;
    json_t *versions;
    json_object_foreach(manifest->files, name, versions) {
        char *path = string_format("%s/%s", manifest->folder, name);
        const int64_t bytes = path ? file_stamp(path).bytes : 0;
        text->failed = text->failed || !path;
        free(path);
        for (size_t index = 0; index < json_array_size(versions); index++) {
            const char *version = json_string_value(json_array_get(versions, index));
            if (strtoll(version, NULL, 10) == bytes) {
                text_append(text, "%s %s\n", version, name);
            }
        }
    }
}

static flurry_status write_anew(Manifest *manifest, flurry_error *error) {
    Text text = {.failed = manifest->unsaved.failed};
    text_append(&text, "%s", heading);
    append_current(&text, manifest);
    text_append(&text, "%s", text_string(&manifest->unsaved));
    const flurry_status status = file_write(manifest->path, &text, error);
    text_free(&text);
    return status;
}

static flurry_status append_unsaved(const Manifest *manifest, flurry_error *error) {
    const Draft in_place = {manifest->path, manifest->path};
    TRY(draft_append_text(&in_place, &manifest->unsaved, error));
    return draft_sync(&in_place, error);
}

flurry_status manifest_save(Manifest *manifest, flurry_error *error) {
    manifest_refresh(manifest);
    TRY(manifest->is_compact ? append_unsaved(manifest, error) : write_anew(manifest, error));
    manifest->is_compact = true;
    manifest->stamp = file_stamp(manifest->path);
    text_free(&manifest->unsaved);
    return FLURRY_OK;
}
