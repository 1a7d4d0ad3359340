#include "report/ranges.h"

#include "base/array.h"
#include "base/file.h"
#include "base/folder.h"
#include "results/folder/scene_record.h"
#include "results/formatting.h"
#include "scene/json/json_members.h"

#include <stdlib.h>

static const RangedFigure figures[] = {
    {"mean_load_kpa", "mean load", "kPa", 3, REFERENCE_FALL_LOAD, true},
    {"max_load_kpa", "greatest load", "kPa", 3, REFERENCE_FALL_LOAD, false},
    {"peak_load_kpa", "peak load", "kPa", 3, REFERENCE_FALL_LOAD, true},
    {"mean_depth", "mean depth", "m", 3, REFERENCE_FALL_DEPTH, false},
    {"max_depth", "greatest depth", "m", 3, REFERENCE_FALL_DEPTH, false},
    {"peak_depth", "peak depth", "m", 3, REFERENCE_FALL_DEPTH, false},
    {"mass_kg", "mass", "kg", 0, REFERENCE_FALL_MASS, false},
    {"mean_speed", "mean speed", "m/s", 2, REFERENCE_WIND, true},
    {"max_speed", "greatest speed", "m/s", 2, REFERENCE_WIND, false},
};

const RangedFigure *ranged_figure_at(size_t index) {
    return index < COUNT_OF(figures) ? &figures[index] : NULL;
}

const RangedFigure *ranged_figure_named(const char *name) {
    for (size_t index = 0; name && index < COUNT_OF(figures); index++) {
        if (string_equal(figures[index].name, name)) {
            return &figures[index];
        }
    }
    return NULL;
}

const char *ranges_group_at(size_t index) {
    static const char *const groups[] = {"zones", "probes"};
    return index < COUNT_OF(groups) ? groups[index] : NULL;
}

Label range_departure_label(const json_t *range) {
    const double departure = json_number_at(range, "departure");
    return isnan(departure) ? label_format("-") : label_format("%.0f %%", 100 * departure);
}

size_t ranges_run_count(const json_t *verification) {
    const json_t *runs = json_object_get(verification, "runs");
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(runs); index++) {
        count += json_text_at(json_array_get(runs, index), "state_hash") != NULL;
    }
    return count;
}

static bool agree_on(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

bool ranges_fit_run(const json_t *verification, const json_t *summary) {
    const json_t *given = json_array_get(json_object_get(verification, "runs"), 0);
    const double seconds = json_number_at(given, "storm_seconds");
    const bool must_repeat =
        agree_on(given, summary, "device") && agree_on(given, summary, "ranks");
    return json_number_at(verification, "version") <= VERIFY_FORMAT_VERSION &&
           ranges_run_count(verification) > 1 &&
           fabs(json_number_at(summary, "storm_seconds") - seconds) <= 0.01 * seconds &&
           (!must_repeat || agree_on(given, summary, "state_hash"));
}

bool ranges_fit_scene(const json_t *verification, const Scene *scene) {
    json_t *checksums = json_object();
    flurry_error difference;
    const bool fits = scene_record_matches(verification, scene, checksums, &difference);
    json_decref(checksums);
    return fits;
}

typedef struct Search {
    const Scene *scene;
    json_t *summary;
    Ranges best; /* that with the most runs */
} Search;

/* Takes over the folder's name. */
static void look_into(Search *search, char *folder) {
    Ranges ranges = {NULL, folder};
    if (folder && folder_has(folder, "verify.json") &&
        report_read_json(folder, "verify.json", &ranges.verification, NULL) == FLURRY_OK &&
        ranges_run_count(ranges.verification) > ranges_run_count(search->best.verification) &&
        ranges_fit_run(ranges.verification, search->summary) &&
        ranges_fit_scene(ranges.verification, search->scene)) {
        const Ranges earlier = search->best;
        search->best = ranges;
        ranges = earlier;
    }
    ranges_free(&ranges);
}

static void look_among(Search *search, const char *parent) {
    Listing listing = {0};
    if (parent && folder_list(parent, NULL, &listing, NULL) == FLURRY_OK) {
        for (size_t index = 0; index < listing.count; index++) {
            look_into(search, string_format("%s/%s", parent, listing.names[index]));
        }
    }
    listing_release(&listing);
}

/* The cases of a sweep may be thousands, and none of them is a verification. */
Ranges ranges_find(const char *folder, const char *elsewhere, const Scene *scene,
                   const Text *summary) {
    Search search = {scene, json_loads(text_string(summary), 0, NULL), {0}};
    char *parent = path_parent(folder);
    look_among(&search, folder_has(folder, "case.json") ? NULL : parent);
    look_into(&search, parent);
    look_among(&search, elsewhere);
    json_decref(search.summary);
    return search.best;
}

void ranges_free(Ranges *ranges) {
    json_decref(ranges->verification);
    free(ranges->folder);
    *ranges = (Ranges){0};
}
