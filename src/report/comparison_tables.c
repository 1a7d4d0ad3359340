#include "base/array.h"
#include "io/csv_writer.h"
#include "report/comparison.h"
#include "results/formatting.h"
#include "results/zone_report.h"
#include "scene/json/json_members.h"

static const char *const sides[] = {"a", "b", "change"};

double compared_figure(const json_t *zone, const char *side, const char *figure) {
    const json_t *figures = json_object_get(zone, side);
    return string_equal(side, "change") ? json_number_at(figures, figure)
                                        : zone_json_figure(figures, figure);
}

bool compared_is_resolved(const json_t *zone) {
    return !isnan(fmin(compared_figure(zone, "a", "area"), compared_figure(zone, "b", "area")));
}

/* A, B and the change. */
static void append_cells(Text *report, const json_t *zone, const char *figure, int decimals) {
    for (size_t side = 0; side < COUNT_OF(sides); side++) {
        const double value = compared_figure(zone, sides[side], figure);
        if (isnan(value)) {
            text_append(report, " %8s", "-");
        } else {
            text_append(report, side == DESIGN_COUNT ? " %+8.*f" : " %8.*f", decimals, value);
        }
    }
}

/* Names come last, where one of any length leaves the columns straight. */
void comparison_append_text(Text *report, const Comparison *comparison) {
    for (int index = 0; index < DESIGN_COUNT; index++) {
        const Design *design = &comparison->designs[index];
        text_append(report, "%c         %s: %s\n", 'A' + index, design->folder, design->name);
    }
    const json_t *result = comparison->result;
    text_append(report,
                "depth     at the end, B - A is %+.3f m on average, from %+.3f m to %+.3f m\n",
                compared_figure(result, "depth", "mean_change"),
                0.0 - compared_figure(result, "depth", "greatest_loss"),
                compared_figure(result, "depth", "greatest_gain"));
    json_t *zones = json_object_get(result, "zones");
    if (json_object_size(zones) == 0) {
        return;
    }
    text_append(report, "\n%27s%27s\n%9s%9s%9s%9s%9s%9s%8s\n", "peak load (kPa)",
                "mean depth at the end (m)", "A", "B", "B - A", "A", "B", "B - A", "mass");
    const char *name;
    json_t *zone;
    json_object_foreach(zones, name, zone) {
        const double share =
            compared_figure(zone, "change", "mass_kg") / compared_figure(zone, "a", "mass_kg");
        append_cells(report, zone, "peak_load_kpa", 2);
        append_cells(report, zone, "mean_depth", 3);
        if (isfinite(share)) {
            text_append(report, " %+5.0f %%", 100 * share);
        } else {
            text_append(report, " %7s", "-");
        }
        text_append(report, "  %s %s%s\n", json_text_at(zone, "kind"), name,
                    compared_is_resolved(zone) ? "" : ", not resolved");
    }
    text_append(report, "\n");
}

void comparison_append_csv(Text *csv, const Comparison *comparison) {
    text_append(csv, "zone,kind");
    for (size_t figure = 0; zone_figure_name(figure); figure++) {
        for (size_t side = 0; side < COUNT_OF(sides); side++) {
            text_append(csv, ",%s_%s", zone_figure_name(figure), sides[side]);
        }
    }
    text_append(csv, "\n");
    const char *name;
    json_t *zone;
    json_object_foreach(json_object_get(comparison->result, "zones"), name, zone) {
        csv_append_text(csv, name);
        text_append(csv, ",%s", json_text_at(zone, "kind"));
        for (size_t figure = 0; zone_figure_name(figure); figure++) {
            for (size_t side = 0; side < COUNT_OF(sides); side++) {
                const double value = compared_figure(zone, sides[side], zone_figure_name(figure));
                text_append(csv, isnan(value) ? "," : ",%.7g", value);
            }
        }
        text_append(csv, "\n");
    }
}
