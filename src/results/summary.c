#include "results/report.h"
#include "results/results.h"
#include "results/zone_report.h"

#include <inttypes.h>
#include <stdio.h>

static json_t *snow_as_json(const Outcome *outcome) {
    const flurry_ledger *ledger = &outcome->ledger;
    return json_pack("{sf sf sf sf sf sf sf sf}", "initial_kg", ledger->initial_kg, "fallen_kg",
                     ledger->fallen_kg, "blown_in_kg", ledger->blown_in_kg, "painted_kg",
                     ledger->painted_kg, "settled_kg", ledger->settled_kg, "airborne_kg",
                     ledger->airborne_kg, "left_kg", ledger->left_kg, "max_depth",
                     outcome->deepest_snow);
}

static json_t *as_json(const Sim *sim, const Outcome *outcome, const Zones *zones) {
    const flurry_sim_info *info = &sim->info;
    Label hash;
    snprintf(hash.text, sizeof hash.text, "%016" PRIx64, outcome->hash);
    return json_pack("{ss si so sf sI sf sf sf sf sf sf sf ss so* so*}", "device", info->device,
                     "ranks", 1, "cells", report_cells(&sim->plan), "cell", info->cell, "steps",
                     (json_int_t)info->steps, "wind_seconds", info->wind_seconds, "storm_seconds",
                     info->storm_seconds, "acceleration", info->acceleration, "averaged_seconds",
                     sim->means.seconds, "step_seconds", sim->step_seconds, "max_divergence",
                     outcome->divergence, "solid_volume", sim->voxels.solid_volume, "state_hash",
                     hash.text, "snow", info->has_snow ? snow_as_json(outcome) : NULL, "zones",
                     info->has_snow ? zones_as_json(zones) : NULL);
}

static void append_text(Text *report, const Sim *sim, const Outcome *outcome) {
    const flurry_sim_info *info = &sim->info;
    const flurry_ledger *ledger = &outcome->ledger;
    text_append(report, "%s\ndevice    %s\n", sim->scene->settings.name, info->device);
    report_grid(report, &sim->plan);
    text_append(report, "steps     %" PRIu64 ", for %s of wind, in %s\n", info->steps,
                label_seconds(info->wind_seconds).text, label_seconds(sim->step_seconds).text);
    if (sim->means.seconds > 0) {
        text_append(report, "mean      over the last %s of wind\n",
                    label_seconds(sim->means.seconds).text);
    }
    if (info->has_snow) {
        text_append(report, "storm     %s, at %.4g times the wind's pace\n",
                    label_seconds(info->storm_seconds).text, info->acceleration);
        text_append(report, "snow      %.6g kg settled, at most %.3g m deep\n", ledger->settled_kg,
                    outcome->deepest_snow);
    }
}

flurry_status results_summary(Sim *sim, flurry_format format, Text *report, flurry_error *error) {
    Outcome outcome;
    TRY(sim_measure(sim, &outcome, error));
    Zones zones = {0};
    const flurry_status status = zones_measure(&zones, sim, error);
    if (!status && format == FLURRY_FORMAT_JSON) {
        report_json(report, as_json(sim, &outcome, &zones));
    } else if (!status) {
        append_text(report, sim, &outcome);
        zones_append_text(report, &zones);
    }
    zones_free(&zones);
    return status;
}
