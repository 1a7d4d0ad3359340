#include "base/array.h"
#include "results/formatting.h"
#include "scene/json/json_members.h"
#include "sweep/aggregate.h"

static const char *const figures[] = {"peak_load_kpa",    "peak_depth",     "mean_depth",
                                      "max_depth",        "mass_kg",        "mean_load_kpa",
                                      "max_load_kpa",     "mean_speed",     "max_speed",
                                      "mean_speed_ratio", "max_speed_ratio"};

bool zone_is_roof(const json_t *zone) {
    const char *kind = json_text_at(zone, "kind");
    return kind && string_equal(kind, "roof");
}

bool zone_is_of_wind(const json_t *zone) {
    return string_equal(worst_measure(zone), "mean_speed");
}

/* A roof gives way where its load is greatest; a case that has no peaks leaves only the end to go
 * by. A road or a yard has to be cleared as a whole. */
static const char *choose_measure(const json_t *rows, const char *name, const json_t *zone) {
    if (json_object_get(zone, "mean_speed")) {
        return "mean_speed";
    }
    bool has_peaks = true;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const json_t *own =
            json_object_get(json_object_get(json_array_get(rows, index), "zones"), name);
        has_peaks = has_peaks && (!own || json_object_get(own, "peak_load_kpa"));
    }
    return !zone_is_roof(zone) ? "mean_depth" : has_peaks ? "peak_load_kpa" : "max_load_kpa";
}

const char *worst_measure(const json_t *zone) {
    return json_text_at(zone, "judged_by");
}

const char *worst_absence(const json_t *zone) {
    return json_object_get(zone, "mean_depth")   ? "no snow in any case"
           : json_object_get(zone, "mean_speed") ? "no wind in any case"
                                                 : "not resolved";
}

size_t worst_row(const json_t *rows, const char *zone, const char *figure) {
    size_t worst = SIZE_MAX;
    double greatest = 0;
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const double value = row_figure(json_array_get(rows, index), zone, figure);
        if (value > greatest) {
            greatest = value;
            worst = index;
        }
    }
    return worst;
}

static json_t *name_of_worst(const json_t *rows, const char *zone, const char *figure) {
    return json_object_get(json_array_get(rows, worst_row(rows, zone, figure)), "name");
}

/* NULL if no case has the figure. */
static json_t *range_of(const json_t *rows, const char *zone, const char *figure) {
    json_t *range = case_rows_range(rows, zone, figure);
    json_t *worst = name_of_worst(rows, zone, figure);
    json_object_set(range, "case", worst ? worst : json_null());
    return range;
}

static json_t *zone_over(const json_t *rows, const char *name, const json_t *first) {
    const char *measure = choose_measure(rows, name, first);
    json_t *zone =
        json_pack("{ss ss sO?}", "kind", zone_is_roof(first) ? "roof" : "zone", "judged_by",
                  measure, "worst_case", name_of_worst(rows, name, measure));
    for (size_t figure = 0; figure < COUNT_OF(figures); figure++) {
        json_object_set_new(zone, figures[figure], range_of(rows, name, figures[figure]));
    }
    return zone;
}

json_t *worst_of_zones(const json_t *rows) {
    json_t *zones = json_object();
    for (size_t index = 0; index < json_array_size(rows); index++) {
        const char *name;
        json_t *zone;
        json_object_foreach(json_object_get(json_array_get(rows, index), "zones"), name, zone) {
            if (!json_object_get(zones, name)) {
                json_object_set_new(zones, name, zone_over(rows, name, zone));
            }
        }
    }
    return zones;
}

const char *worst_measure_title(const json_t *zone) {
    const char *measure = worst_measure(zone);
    return string_equal(measure, "peak_load_kpa") ? "Peak load (kPa)"
           : zone_is_of_wind(zone)                ? "Mean speed (m/s)"
           : zone_is_roof(zone)                   ? "Greatest load at the end (kPa)"
                                                  : "Mean depth at the end (m)";
}
