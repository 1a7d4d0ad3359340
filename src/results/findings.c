#include "results/findings.h"

#include "base/calendar.h"

#include <stdlib.h>

flurry_status findings_measure(Findings *findings, flurry_error *error) {
    TRY(sim_measure(findings->world->sim, &findings->outcome, error));
    TRY(zones_measure(&findings->zones, findings->world->sim, error));
    TRY(sim_read_snow(findings->world->sim, &findings->snow, error));
    if (findings->world->info->has_snow) {
        TRY(zone_peaks_find(&findings->world->monitors, &findings->zones, &findings->peak,
                            &findings->peaks, error));
    }
    return storm_periods_list(&findings->periods, findings->world, error);
}

Label findings_moment(const World *world, double seconds) {
    const Weather *weather = world->scene->weather;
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
    free(findings->snow);
    run_map_free(&findings->map);
    free(findings->periods.at);
    zones_free(&findings->zones);
}
