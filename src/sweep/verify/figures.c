/* Each figure's range over the runs. */
#include "scene/json/json_members.h"
#include "sweep/verify/verification.h"

/* A speed's departure is a share of at least so much of the arriving wind, or the calm behind a
 * wall would seem the least certain place of all. */
static const double least_wind_share = 0.1;

static const json_t *first_summary(const Verification *verification) {
    for (size_t index = 0; index < verification->sweep->count; index++) {
        if (verification_has_run(verification, index)) {
            return verification->runs[index].design.summary;
        }
    }
    return NULL;
}

static void scale_member(json_t *object, const char *key, double factor) {
    json_object_set_new(object, key, json_real(factor * json_number_at(object, key)));
}

/* With the figures of their snow and of their wind together. A 2D run is a strip one cell wide, so
 * its areas and masses are brought to the width of the first run's. */
static json_t *zones_of_run(const Verification *verification, size_t index) {
    const Design *design = &verification->runs[index].design;
    json_t *winds = json_object_get(json_object_get(design->summary, "wind"), "zones");
    json_t *zones =
        json_deep_copy(design->has_snow ? json_object_get(design->summary, "zones") : winds);
    const double width = json_number_at(first_summary(verification), "cell") /
                         json_number_at(design->summary, "cell");
    const char *name;
    json_t *zone;
    json_object_foreach(zones, name, zone) {
        json_object_update_missing(zone, json_object_get(winds, name));
        if (design->run.map.is_section) {
            scale_member(zone, "area", width);
            scale_member(zone, "mass_kg", width);
        }
    }
    return zones;
}

static bool is_in_every_run(const Verification *verification, size_t probe, size_t point) {
    bool is_inside = true;
    for (size_t index = 0; index < verification->sweep->count; index++) {
        is_inside = is_inside && (!verification_has_run(verification, index) ||
                                  verification->runs[index].probes[probe][point].is_inside);
    }
    return is_inside;
}

static json_t *probes_of_run(const Verification *verification, size_t index) {
    json_t *probes = json_object();
    const json_t *known = verification_probes(verification);
    for (size_t probe = 0; probe < json_array_size(known); probe++) {
        const json_t *note = json_array_get(known, probe);
        double sum = 0;
        double greatest = NAN;
        size_t count = 0;
        for (size_t point = 0; point < (size_t)json_number_at(note, "count"); point++) {
            if (is_in_every_run(verification, probe, point)) {
                const double speed =
                    vec3_length(verification->runs[index].probes[probe][point].wind);
                sum += speed;
                greatest = fmax(greatest, speed);
                count++;
            }
        }
        json_object_set_new(probes, json_text_at(note, "name"),
                            json_pack("{ss so* so*}", "kind", "probe", "mean_speed",
                                      count ? json_real(sum / (double)count) : NULL, "max_speed",
                                      json_real(greatest)));
    }
    return probes;
}

static double reference_of(const json_t *summary, const json_t *rows, const char *name,
                           const RangedFigure *figure) {
    const json_t *fall = json_object_get(summary, "fall");
    if (figure->reference == REFERENCE_FALL_MASS) {
        json_t *areas = case_rows_range(rows, name, "area");
        const double mass = json_number_at(areas, "mean") * json_number_at(fall, "water_mm");
        json_decref(areas);
        return mass;
    }
    return figure->reference == REFERENCE_WIND
               ? least_wind_share * json_number_at(json_object_get(summary, "wind"), "mean_speed")
               : json_number_at(fall,
                                figure->reference == REFERENCE_FALL_LOAD ? "load_kpa" : "depth");
}

/* NULL if no run has the figure. One run alone gives no departure. */
static json_t *range_of(const json_t *summary, const json_t *rows, const char *name,
                        const RangedFigure *figure) {
    json_t *range = case_rows_range(rows, name, figure->name);
    json_t *values = json_array();
    size_t count = 0;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const double value = row_figure(json_array_get(rows, index), name, figure->name);
        json_array_append_new(values, isnan(value) ? json_null() : json_real(value));
        count += !isnan(value);
    }
    const double mean = json_number_at(range, "mean");
    const double farthest =
        fmax(json_number_at(range, "greatest") - mean, mean - json_number_at(range, "least"));
    const double whole = fmax(mean, reference_of(summary, rows, name, figure));
    json_object_set_new(range, "departure",
                        count < 2 ? json_null()
                                  : json_real(whole > 0 ? fmax(farthest, 0) / whole : 0));
    json_object_set_new(range, "values", values);
    return range;
}

static json_t *ranges_of(const json_t *summary, const json_t *rows, const char *name,
                         const json_t *first) {
    const char *kind = json_text_at(first, "kind");
    json_t *ranges = json_pack("{ss}", "kind", kind ? kind : "zone");
    const RangedFigure *figure;
    for (size_t index = 0; (figure = ranged_figure_at(index)); index++) {
        json_object_set_new(ranges, figure->name, range_of(summary, rows, name, figure));
    }
    return ranges;
}

/* By the names that `of_run` gives. */
static json_t *group_of(const Verification *verification,
                        json_t *(*of_run)(const Verification *verification, size_t index)) {
    json_t *rows = json_array();
    for (size_t index = 0; index < verification->sweep->count; index++) {
        json_t *own =
            verification_has_run(verification, index) ? of_run(verification, index) : NULL;
        json_array_append_new(rows, json_pack("{so*}", "zones", own));
    }
    json_t *group = json_object();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const char *name;
        json_t *own;
        json_object_foreach(json_object_get(json_array_get(rows, index), "zones"), name, own) {
            if (!json_object_get(group, name)) {
                json_object_set_new(group, name,
                                    ranges_of(first_summary(verification), rows, name, own));
            }
        }
    }
    json_decref(rows);
    return group;
}

/* Where a figure departs most; NULL if it has no departure anywhere. */
static json_t *largest_of(const json_t *result, const RangedFigure *figure) {
    json_t *largest = NULL;
    for (size_t group = 0; ranges_group_at(group); group++) {
        const char *name;
        json_t *entity;
        json_object_foreach(json_object_get(result, ranges_group_at(group)), name, entity) {
            const double departure =
                json_number_at(json_object_get(entity, figure->name), "departure");
            if (departure > (largest ? json_number_at(largest, "departure") : -1)) {
                json_decref(largest);
                largest = json_pack("{ss sf}", "name", name, "departure", departure);
            }
        }
    }
    return largest;
}

flurry_status verification_find_ranges(Verification *verification, flurry_error *error) {
    json_t *result = verification->result;
    json_t *largest = json_object();
    json_copy_member(result, first_summary(verification), "fall");
    if (json_object_update_new(result, json_pack("{so so so}", "largest", largest, "zones",
                                                 group_of(verification, zones_of_run), "probes",
                                                 group_of(verification, probes_of_run))) != 0) {
        return FAIL_MEMORY(error);
    }
    const RangedFigure *figure;
    for (size_t index = 0; (figure = ranged_figure_at(index)); index++) {
        json_object_set_new(largest, figure->name, largest_of(result, figure));
    }
    return FLURRY_OK;
}
