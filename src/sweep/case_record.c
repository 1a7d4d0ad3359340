#include "sweep/case_record.h"

#include "base/checksum.h"
#include "base/file.h"
#include "checkpoint/checkpoint.h"
#include "results/design.h"
#include "results/formatting.h"
#include "scene/changes.h"
#include "scene/json/json_members.h"

#include <stdlib.h>
#include <string.h>

static const char case_record_name[] = "case.json";
enum { CASE_RECORD_VERSION = 1 };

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

static void compare_scenes(const json_t *case_record, const Scene *scene, json_t *checksums,
                           flurry_error *difference) {
    Text earlier = {0};
    json_text_append(&earlier, json_object_get(case_record, "scene"));
    json_t *before = scene_reread(&earlier, scene);
    json_t *changes = before ? scene_changes(before, scene->json) : NULL;
    find_change(changes, difference);
    if (!changes) {
        error_set(difference, "the scene in its %s cannot be read", case_record_name);
    }
    json_decref(changes);
    json_decref(before);
    text_free(&earlier);
    json_t *files = files_of(scene, checksums);
    const char *place;
    json_t *checksum;
    json_object_foreach(files, place, checksum) {
        if (!*difference->message &&
            !json_equal(checksum, json_object_get(json_object_get(case_record, "files"), place))) {
            error_set(difference, "what %s holds has changed", place);
        }
    }
    json_decref(files);
}

static bool has_run_to_end(const json_t *summary, const Scene *scene, uint64_t steps) {
    const OptionalNumber duration = scene->settings.time.duration;
    if (scene->settings.time.is_steady) {
        return json_number_at(summary, "steps") >= fmin((double)steps, 1);
    }
    return json_number_at(summary, "steps") >= (double)steps ||
           (duration.given && json_number_at(summary, "storm_seconds") >= duration.value);
}

/* Results that are missing, or were not asked for then, are written from the last checkpoint. */
static Standing review_results(const char *folder, const json_t *case_record, const Scene *scene,
                               uint64_t steps, flurry_error *difference) {
    const json_t *hash = json_object_get(case_record, "state_hash");
    const json_t *output = json_object_get(json_object_get(case_record, "scene"), "output");
    Design design = {0};
    Standing standing = STANDING_OPEN;
    if (hash && design_read(&design, folder, NULL) == FLURRY_OK) {
        if (!json_equal(hash, json_object_get(design.summary, "state_hash"))) {
            error_set(difference, "it has been run again since, outside the sweep");
            standing = STANDING_OTHER;
        } else if (!scene->settings.north.given && design_ignores_north(&design)) {
            error_set(difference, "its winds were counted from the map's north, not true north");
            standing = STANDING_OTHER;
        } else if (has_run_to_end(design.summary, scene, steps) &&
                   json_equal(output, json_object_get(scene->json, "output"))) {
            standing = STANDING_FINISHED;
        }
    }
    design_free(&design);
    return standing;
}

Standing case_record_review(const char *folder, const Scene *scene, uint64_t steps,
                            json_t *checksums, flurry_error *difference) {
    *difference->message = '\0';
    if (!checkpoint_is_in(folder) && !folder_has(folder, "summary.json")) {
        return STANDING_OPEN;
    }
    json_t *case_record = NULL;
    if (report_read_json(folder, case_record_name, &case_record, difference) == FLURRY_OK) {
        if (json_number_at(case_record, "version") > CASE_RECORD_VERSION) {
            error_set(difference, "its %s needs a newer Flurry", case_record_name);
        } else {
            compare_scenes(case_record, scene, checksums, difference);
        }
    }
    const Standing standing = *difference->message
                                  ? STANDING_OTHER
                                  : review_results(folder, case_record, scene, steps, difference);
    json_decref(case_record);
    return standing;
}

/* Releases the case record. */
static flurry_status write_case_record(const char *path, json_t *case_record,
                                       bool drops_checkpoints, flurry_error *error) {
    Text text = {0};
    report_json(&text, case_record);
    OutputFolder folder = {0};
    flurry_status status = output_folder_open(&folder, path, NULL, error);
    if (!status && drops_checkpoints) {
        output_folder_prune(&folder, OUTPUT_CHECKPOINT);
    }
    status = status ? status : output_folder_draft_text(&folder, case_record_name, &text, error);
    status = status ? status : output_folder_commit(&folder, error);
    output_folder_close(&folder);
    text_free(&text);
    return status;
}

flurry_status case_record_begin(const char *folder, const Scene *scene, bool is_other,
                                flurry_error *error) {
    json_t *checksums = json_object();
    json_t *case_record = json_pack("{si so sO}", "version", CASE_RECORD_VERSION, "files",
                                    files_of(scene, checksums), "scene", scene->json);
    json_decref(checksums);
    return write_case_record(folder, case_record, is_other, error);
}

flurry_status case_record_end(const char *folder, flurry_error *error) {
    json_t *summary = NULL;
    json_t *case_record = NULL;
    flurry_status status = report_read_json(folder, "summary.json", &summary, error);
    status = status ? status : report_read_json(folder, case_record_name, &case_record, error);
    if (!status) {
        json_object_set(case_record, "state_hash", json_object_get(summary, "state_hash"));
        status = write_case_record(folder, case_record, false, error);
    }
    json_decref(summary);
    return status;
}
