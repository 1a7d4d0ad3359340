#include "sweep/aggregate.h"

#include "base/array.h"
#include "base/file.h"
#include "results/formatting.h"
#include "scene/json/json_members.h"

#include <stdlib.h>

/* The maps are laid out before any is read. */
static void measure_grids(Harvest *harvest) {
    const Sweep *sweep = harvest->sweep;
    for (const Case *one = sweep->cases; one < sweep->cases + sweep->count; one++) {
        Design design = {0};
        if (one->fate == FATE_FINISHED &&
            design_read_summary(&design, one->folder, NULL) == FLURRY_OK && design.has_snow) {
            envelope_include(&harvest->envelope, &design.run.map.footprint);
        }
        design_free(&design);
    }
}

static json_t *begin_row(const Sweep *sweep, size_t index) {
    static const char *const fates[] = {
        [FATE_UNFINISHED] = "unfinished", [FATE_FINISHED] = "finished", [FATE_FAILED] = "failed"};
    const Case *one = &sweep->cases[index];
    json_t *values = json_object();
    for (size_t variation = 0; variation < sweep->variation_count; variation++) {
        json_object_set(values, sweep->variations[variation].path,
                        case_choice(sweep, index, variation)->value);
    }
    json_t *row =
        json_pack("{ss so ss}", "name", one->name, "values", values, "status", fates[one->fate]);
    if (one->fate == FATE_FAILED) {
        json_object_set_new(row, "exit_status", json_integer(one->status));
        json_object_set_new(row, "message", json_of_any_text(one->message));
    }
    return row;
}

static void copy_member(json_t *to, const json_t *from, const char *key) {
    json_object_set(to, key, json_object_get(from, key));
}

static void fill_row(json_t *row, const Design *design) {
    static const char *const keys[] = {"cells", "cell", "steps", "storm_seconds", "state_hash"};
    for (size_t index = 0; index < COUNT_OF(keys); index++) {
        copy_member(row, design->summary, keys[index]);
    }
    if (design->has_snow) {
        const json_t *snow = json_object_get(design->summary, "snow");
        copy_member(row, snow, "peak_depth");
        copy_member(row, snow, "max_depth");
        json_object_set_new(row, "mean_depth", json_real(map_mean(&design->run.map)));
        copy_member(row, snow, "settled_kg");
        copy_member(row, design->summary, "zones");
    }
}

static flurry_status gather_case(Harvest *harvest, size_t index, flurry_error *error) {
    Case *one = &harvest->sweep->cases[index];
    Design design = {0};
    flurry_error cause;
    const flurry_status read =
        one->fate == FATE_FINISHED ? design_read(&design, one->folder, &cause) : FLURRY_OK;
    if (read) {
        case_fail(one, read, cause.message);
    }
    harvest->fates[one->fate]++;
    json_t *row = begin_row(harvest->sweep, index);
    if (one->fate == FATE_FINISHED) {
        fill_row(row, &design);
        harvest->without_peaks += design.has_snow && !design_has_peaks(&design);
    }
    flurry_status status =
        json_array_append_new(harvest->rows, row) == 0 ? FLURRY_OK : FAIL_MEMORY(error);
    const bool is_mapped =
        one->fate == FATE_FINISHED && design.has_snow && envelope_has_maps(&harvest->envelope);
    status = status || !is_mapped ? status : envelope_add(&harvest->envelope, &design.run, error);
    if (is_mapped && harvest->pictured_count < MOST_PICTURED) {
        harvest->pictured[harvest->pictured_count++] = (Pictured){index, design};
    } else {
        design_free(&design);
    }
    return status;
}

/* Takes over the text. */
static void warn(Harvest *harvest, json_t *warning) {
    if (warning) {
        notify(&harvest->sweep->notifier, FLURRY_NOTICE_WARNING, "%s", json_string_value(warning));
        json_array_append_new(harvest->warnings, warning);
    }
}

static void warn_of_grids(Harvest *harvest) {
    const Envelope *envelope = &harvest->envelope;
    if (envelope->is_askew) {
        warn(harvest, json_string("the cases lie in different planes, so there are no maps of "
                                  "them together"));
    }
    if (envelope->coarsest > envelope->finest) {
        warn(harvest, json_sprintf("the cases have cells of %g to %g m, which alone changes the "
                                   "snow; one domain.cell would compare them fairly",
                                   envelope->finest, envelope->coarsest));
    }
}

static void warn_of_lengths(Harvest *harvest) {
    double shortest = INFINITY;
    double longest = 0;
    bool is_cut = false;
    for (size_t index = 0; index < json_array_size(harvest->rows); index++) {
        const json_t *row = json_array_get(harvest->rows, index);
        shortest = fmin(shortest, json_number_at(row, "storm_seconds"));
        longest = fmax(longest, json_number_at(row, "storm_seconds"));
        is_cut = is_cut || json_number_at(row, "steps") >= (double)harvest->sweep->steps;
    }
    if (is_cut && longest > 1.01 * shortest) {
        warn(harvest, json_sprintf("the limit on steps ended the cases after %s to %s, which alone "
                                   "changes the results",
                                   label_seconds(shortest).text, label_seconds(longest).text));
    }
}

static bool members_are_equal(const json_t *a, const json_t *b, const char *key) {
    const json_t *first = json_object_get(a, key);
    return first ? json_equal(first, json_object_get(b, key)) : !json_object_get(b, key);
}

/* Whether the cases that differ only in it came out the same, and some of them finished. */
static bool is_idle(const Harvest *harvest, size_t variation) {
    const Sweep *sweep = harvest->sweep;
    const size_t stride = cases_stride(sweep, variation);
    size_t pairs = 0;
    for (size_t index = stride; index < sweep->count; index++) {
        if (case_choice(sweep, index, variation) == sweep->variations[variation].choices) {
            continue;
        }
        const json_t *row = json_array_get(harvest->rows, index);
        const json_t *before = json_array_get(harvest->rows, index - stride);
        if (!members_are_equal(row, before, "state_hash") ||
            !members_are_equal(row, before, "zones")) {
            return false;
        }
        pairs += sweep->cases[index].fate == FATE_FINISHED;
    }
    return pairs > 0;
}

/* As with wind.from where a weather file gives the direction. */
static void warn_of_idle_keys(Harvest *harvest) {
    for (size_t index = 0; index < harvest->sweep->variation_count; index++) {
        if (is_idle(harvest, index)) {
            warn(harvest, json_sprintf("%s made no difference to any case; a case's own warnings "
                                       "may say why",
                                       harvest->sweep->variations[index].path));
        }
    }
}

static json_t *variations_as_json(const Sweep *sweep) {
    json_t *all = json_object();
    for (size_t index = 0; index < sweep->variation_count; index++) {
        const Variation *variation = &sweep->variations[index];
        json_t *values = json_array();
        for (size_t choice = 0; choice < variation->count; choice++) {
            json_array_append(values, variation->choices[choice].value);
        }
        json_object_set_new(all, variation->path, values);
    }
    return all;
}

static flurry_status gather(Harvest *harvest, flurry_error *error) {
    const Sweep *sweep = harvest->sweep;
    harvest->rows = json_array();
    harvest->zones = json_object();
    harvest->warnings = json_array();
    harvest->result =
        json_pack("{si so so so so so}", "version", SWEEP_FORMAT_VERSION, "name",
                  json_of_any_text(sweep->name), "vary", variations_as_json(sweep), "zones",
                  harvest->zones, "warnings", harvest->warnings, "cases", harvest->rows);
    TRY(harvest->result ? FLURRY_OK : FAIL_MEMORY(error));
    measure_grids(harvest);
    for (size_t index = 0; index < sweep->count; index++) {
        notify(&sweep->notifier, FLURRY_NOTICE_ACTIVITY, "gathering case %zu", index + 1);
        TRY(gather_case(harvest, index, error));
    }
    warn_of_grids(harvest);
    warn_of_lengths(harvest);
    if (harvest->without_peaks > 0) {
        warn(harvest,
             json_sprintf("%zu of the cases lack the peaks of their whole storm, as they were "
                          "begun by a Flurry that kept none; sweep into a new folder to have them",
                          harvest->without_peaks));
    }
    warn_of_idle_keys(harvest);
    if (json_object_update_new(harvest->zones, worst_of_zones(harvest->rows)) != 0) {
        return FAIL_MEMORY(error);
    }
    return harvest->pictured_count ? envelope_finish(&harvest->envelope, error) : FLURRY_OK;
}

static void append_json(Text *text, const Harvest *harvest) {
    json_text_append(text, harvest->result);
}

static flurry_status write_all(const Harvest *harvest, OutputFolder *folder, flurry_error *error) {
    static const struct {
        const char *name;
        void (*append)(Text *text, const Harvest *harvest);
    } files[] = {{"sweep.csv", harvest_append_csv},
                 {"report.html", harvest_append_page},
                 {"sweep.json", append_json}};
    TRY(harvest->pictured_count ? envelope_draft(&harvest->envelope, folder, error) : FLURRY_OK);
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        Text text = {0};
        files[index].append(&text, harvest);
        const flurry_status status =
            output_folder_draft_text(folder, files[index].name, &text, error);
        text_free(&text);
        TRY(status);
    }
    TRY(output_folder_commit(folder, error));
    output_folder_prune(folder, OUTPUT_SWEEP);
    return FLURRY_OK;
}

flurry_status harvest_sweep(Sweep *sweep, flurry_format format, Text *report, flurry_error *error) {
    Harvest harvest = {.sweep = sweep};
    flurry_status status = gather(&harvest, error);
    const Scene all = {.inputs = sweep->inputs};
    OutputFolder folder = {0};
    status = status ? status : output_folder_open(&folder, sweep->folder, &all, error);
    status = status ? status : write_all(&harvest, &folder, error);
    output_folder_close(&folder);
    if (!status) {
        (format == FLURRY_FORMAT_JSON ? append_json : harvest_append_text)(report, &harvest);
    }
    for (size_t index = 0; index < harvest.pictured_count; index++) {
        design_free(&harvest.pictured[index].design);
    }
    envelope_free(&harvest.envelope);
    json_decref(harvest.result);
    return status;
}
