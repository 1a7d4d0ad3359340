#include "results/adoption.h"

#include "base/folder.h"
#include "base/path.h"
#include "results/formatting.h"
#include "results/output_names.h"
#include "scene/json/json_members.h"

#include <stdlib.h>
#include <string.h>

/* What a folder says of the files that it should have. */
typedef struct Evidence {
    bool has_run, has_sweep, has_comparison;
    json_t *scene;         /* the run's, or NULL */
    const json_t *adopted; /* so far, by name */
    Text report;           /* the run's page */
    Text series[2];        /* the indices of rasters and of volumes */
} Evidence;

static bool is_signed(const char *folder, const char *name) {
    char *path = string_format("%s/%s", folder, name);
    const bool found = path && output_has_signature(output_name_find(name), path);
    free(path);
    return found;
}

static void read_if_signed(const char *folder, const char *name, Text *text) {
    char *path = is_signed(folder, name) ? string_format("%s/%s", folder, name) : NULL;
    if (path) {
        file_read(path, SIZE_MAX, text, NULL);
    }
    free(path);
}

/* Whether one with that component gives a file the first `length` bytes of `stem`. */
static bool has_entity(const json_t *scene, const char *component, const char *stem,
                       size_t length) {
    const json_t *entities = json_object_get(scene, "entities");
    bool found = false;
    for (size_t index = 0; !found && index < json_array_size(entities); index++) {
        const json_t *entity = json_array_get(entities, index);
        const char *own = json_object_get(entity, component) ? json_text_at(entity, "name") : NULL;
        char *name = own ? path_safe_name(own) : NULL;
        found = name && strlen(name) == length && strncmp(name, stem, length) == 0;
        free(name);
    }
    return found;
}

/* A probe that an event spawned is not among the entities, but has its heading in the report. */
static bool has_probe(const Evidence *evidence, const char *file) {
    const size_t ending = strlen(path_matches("*.history.csv", file) ? ".history.csv" : ".csv");
    const size_t length = strchr(file, '~') ? strcspn(file, "~") : strlen(file) - ending;
    char *heading = string_format("<figure><h3>%.*s</h3>", (int)length, file);
    const bool is_shown = heading && strstr(text_string(&evidence->report), heading);
    free(heading);
    return is_shown || has_entity(evidence->scene, "probe", file, length);
}

/* A run that was cut short may have left more samples than it had listed. */
static bool is_in_series(const Evidence *evidence, const char *name) {
    const char *file = path_name(name);
    const Label series = label_format("%.*s", (int)(file - 1 - name), name);
    const size_t number = strtoul(file, NULL, 10);
    const Label own = output_name_of_sample(series.text, number, path_extension(file));
    const Label before = output_name_of_sample(series.text, number - 1, path_extension(file));
    const char *index = text_string(&evidence->series[path_matches("fields/*", name)]);
    return string_equal(own.text, name) &&
           (strstr(index, name) || json_object_get(evidence->adopted, before.text));
}

static bool is_asked_for(const Evidence *evidence, const char *name) {
    const json_t *output = json_object_get(evidence->scene, "output");
    const char *mesh = json_text_at(output, "mesh");
    if (path_matches("probes/*", name)) {
        return has_probe(evidence, path_name(name));
    }
    if (path_matches("view-*", name)) {
        return has_entity(evidence->scene, "camera", name + strlen("view-"),
                          strlen(name) - strlen("view-.png"));
    }
    return path_matches("snow.*", name)       ? mesh && string_equal(mesh, path_extension(name))
           : string_equal(name, "video.mp4")  ? json_is_true(json_object_get(output, "video"))
           : string_equal(name, "view.png")   ? json_is_true(json_object_get(output, "pictures"))
           : string_equal(name, "fields.vti") ? json_is_true(json_object_get(output, "fields"))
                                              : true;
}

static bool is_accounted_for(const Evidence *evidence, const char *name, OutputKind kind) {
    switch (kind) {
    case OUTPUT_RESULT:
    case OUTPUT_PICTURE:
        return evidence->has_run ? is_asked_for(evidence, name)
                                 : evidence->has_sweep && string_equal(name, "report.html");
    case OUTPUT_RECORD: /* a run that has not come to its end has these too */
        return path_matches("probes/*", name) ? !evidence->has_run || is_asked_for(evidence, name)
                                              : !strchr(name, '/') || is_in_series(evidence, name);
    case OUTPUT_COMPARISON:
        return evidence->has_comparison;
    case OUTPUT_SWEEP:
        return evidence->has_sweep;
    case OUTPUT_VIDEO_PIECE:
    case OUTPUT_CASE:
        return true;
    case OUTPUT_CHECKPOINT:
    case OUTPUT_DRAFT:
        break;
    }
    return false;
}

static flurry_status adopt_matches(Manifest *manifest, const Evidence *evidence,
                                   const OutputName *known, flurry_error *error) {
    Listing listing;
    flurry_status status = folder_list_matches(manifest->folder, known->pattern, &listing, error);
    for (size_t index = 0; !status && index < listing.count; index++) {
        const char *name = listing.names[index];
        char *path = string_format("%s/%s", manifest->folder, name);
        if (!path) {
            status = FAIL_MEMORY(error);
        } else if (output_name_find(name) == known &&
                   is_accounted_for(evidence, name, known->kind) &&
                   output_has_signature(known, path)) {
            status = manifest_add(manifest, name, path, error);
        }
        free(path);
    }
    listing_release(&listing);
    return status;
}

flurry_status adopt_outputs(Manifest *manifest, flurry_error *error) {
    const char *folder = manifest->folder;
    Evidence evidence = {.adopted = manifest->files,
                         .has_run = is_signed(folder, "summary.json"),
                         .has_sweep = is_signed(folder, "sweep.json"),
                         .has_comparison = is_signed(folder, "compare.json")};
    if (evidence.has_run) {
        report_read_json(folder, "scene.json", &evidence.scene, NULL);
        read_if_signed(folder, "report.html", &evidence.report);
    }
    read_if_signed(folder, "series.csv", &evidence.series[0]);
    read_if_signed(folder, "fields.pvd", &evidence.series[1]);

    flurry_status status = FLURRY_OK;
    for (size_t row = 0; !status && output_name_at(row); row++) {
        status = adopt_matches(manifest, &evidence, output_name_at(row), error);
    }
    text_free(&evidence.series[1]);
    text_free(&evidence.series[0]);
    text_free(&evidence.report);
    json_decref(evidence.scene);
    return status;
}
