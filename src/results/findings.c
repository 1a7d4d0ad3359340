#include "results/findings.h"

#include "base/calendar.h"

#include <stdlib.h>

flurry_status findings_measure(Findings *findings, flurry_error *error) {
    TRY(sim_measure(findings->sim, &findings->outcome, error));
    TRY(zones_measure(&findings->zones, findings->sim, error));
    if (findings->sim->info.has_snow) {
        TRY(sim_gather_peaks(findings->sim, &findings->peaks, error));
        findings->peak = zones_find_peaks(&findings->zones, findings->sim, findings->peaks);
    }
    return storm_periods_list(&findings->periods, findings->sim, error);
}

Label findings_moment(const Sim *sim, double seconds) {
    const Weather *weather = sim->scene->weather;
    return weather        ? label_format("on %.16s", calendar_label(weather->start + seconds).text)
           : seconds == 0 ? label_format("at the start")
                          : label_format("after %s", label_seconds(seconds).text);
}

const Zone *findings_heaviest(const Findings *findings) {
    const Zones *zones = &findings->zones;
    const Zone *found = NULL;
    for (const Zone *zone = zones->at; zone < zones->at + zones->count; zone++) {
        const bool is_roof = !zone->entity->zone.present;
        if (zone->is_resolved && (!found || (is_roof == !found->entity->zone.present
                                                 ? zone->peak.load_kpa > found->peak.load_kpa
                                                 : is_roof))) {
            found = zone;
        }
    }
    return found;
}

void findings_free(Findings *findings) {
    free(findings->peaks);
    run_map_free(&findings->map);
    free(findings->periods.at);
    zones_free(&findings->zones);
}
