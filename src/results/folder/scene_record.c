#include "results/folder/scene_record.h"

#include "base/checksum.h"
#include "scene/changes.h"
#include "scene/json/json_members.h"

#include <stdlib.h>
#include <string.h>

/* Null for a file that cannot be read. */
static json_t *checksum_of(const char *path, json_t *checksums) {
    if (!json_object_get(checksums, path)) {
        uint32_t checksum = 0;
        json_object_set_new_nocheck(checksums, path,
                                    checksum_of_file(path, &checksum) ? json_integer(checksum)
                                                                      : json_null());
    }
    return json_object_get(checksums, path);
}

static void find_files(json_t *files, const char *place, json_t *node, json_t *checksums);

static void find_files_in(json_t *files, const char *place, const char *key, json_t *member,
                          json_t *checksums) {
    const bool is_file = string_equal(key, "file") && json_is_string(member);
    char *inner = is_file || json_is_object(member) || json_is_array(member)
                      ? string_format("%s%s%s", place, *place ? "." : "", key)
                      : NULL;
    if (inner && is_file) {
        json_object_set(files, inner, checksum_of(json_string_value(member), checksums));
    } else if (inner && string_equal(key, "file") && json_is_array(member)) {
        json_t *tiles = json_array();
        for (size_t index = 0; index < json_array_size(member); index++) {
            json_array_append(
                tiles, checksum_of(json_string_value(json_array_get(member, index)), checksums));
        }
        json_object_set_new(files, inner, tiles);
    } else if (inner) {
        find_files(files, inner, member, checksums);
    }
    free(inner);
}

/* Notes the checksum of each file that a scene names, under the path of its key. */
static void find_files(json_t *files, const char *place, json_t *node, json_t *checksums) {
    const char *key;
    json_t *member;
    json_object_foreach(node, key, member) {
        find_files_in(files, place, key, member, checksums);
    }
    for (size_t index = 0; (member = json_array_get(node, index)); index++) {
        const char *name = json_text_at(member, "name");
        const Label number = label_format("%zu", index);
        find_files_in(files, place, name ? name : number.text, member, checksums);
    }
}

static json_t *files_of(const Scene *scene, json_t *checksums) {
    json_t *files = json_object();
    find_files(files, "", scene->json, checksums);
    return files;
}

/* A file may have moved, as it is what it holds that counts. The cases of version 0.1 came to their
 * wind from the undisturbed one, which was then the default start. */
static bool is_harmless(const json_t *change) {
    const char *path = json_text_at(change, "path");
    const char *key = strrchr(path, '.');
    const char *before = json_text_at(change, "a");
    const char *now = json_text_at(change, "b");
    return (key && string_equal(key, ".file")) ||
           (string_equal(path, "wind.initial") && before && string_equal(before, "undisturbed") &&
            now && string_equal(now, "steady"));
}

/* Names the first. */
static void find_change(const json_t *changes, flurry_error *difference) {
    for (size_t index = 0; !*difference->message && index < json_array_size(changes); index++) {
        const json_t *change = json_array_get(changes, index);
        if (!is_harmless(change)) {
            Text words = {0};
            scene_describe_change(&words, change, " and is now ");
            error_set(difference, "%s", words.failed ? "it has changed" : words.data);
            text_free(&words);
        }
    }
}

json_t *scene_record_make(const Scene *scene) {
    json_t *checksums = json_object();
    json_t *record =
        json_pack("{so sO}", "files", files_of(scene, checksums), "scene", scene->json);
    json_decref(checksums);
    return record;
}

bool scene_record_matches(const json_t *record, const Scene *scene, json_t *checksums,
                          flurry_error *difference) {
    *difference->message = '\0';
    Text earlier = {0};
    json_text_append(&earlier, json_object_get(record, "scene"));
    json_t *before = scene_reread(&earlier, scene);
    json_t *changes = before ? scene_changes(before, scene->json) : NULL;
    find_change(changes, difference);
    if (!changes) {
        error_set(difference, "the scene that it was run with cannot be read");
    }
    json_decref(changes);
    json_decref(before);
    text_free(&earlier);
    json_t *files = files_of(scene, checksums);
    const char *place;
    json_t *checksum;
    json_object_foreach(files, place, checksum) {
        if (!*difference->message &&
            !json_equal(checksum, json_object_get(json_object_get(record, "files"), place))) {
            error_set(difference, "what %s holds has changed", place);
        }
    }
    json_decref(files);
    return !*difference->message;
}
