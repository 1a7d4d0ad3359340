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
    TRY(storm_periods_list(&findings->periods, findings->world, error));
    findings->wind = ground_wind_describe(findings->world, &findings->periods);
    return ground_wind_in_zones(findings->world, findings->snow, &findings->zones, error);
}

flurry_status findings_map(Findings *findings, flurry_error *error) {
    World *world = findings->world;
    const Map *base = &findings->map.map;
    TRY(run_map_measure(&findings->map, world, findings->snow, findings->peaks, error));
    TRY(run_map_annotate(&findings->map, world, &findings->periods, error));
    TRY(wind_map_measure(&findings->wind_map, world, &findings->wind, findings->snow, base, error));
    return base->is_section || !world->info->has_snow
               ? wind_map_cut(&findings->wind_cut, world, &findings->wind, base, error)
               : FLURRY_OK;
}

const char *findings_convergence(const World *world) {
    static const char *const words[] = {[FLURRY_NOT_SOLVED] = "not solved",
                                        [FLURRY_ITERATING] = "not converged",
                                        [FLURRY_CONVERGED] = "converged",
                                        [FLURRY_AVERAGED] = "no steady state: averaged"};
    return words[world->info->convergence];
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
    wind_map_free(&findings->wind_cut);
    wind_map_free(&findings->wind_map);
    run_map_free(&findings->map);
    free(findings->periods.at);
    zones_free(&findings->zones);
}
