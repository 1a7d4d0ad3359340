#include "results/findings.h"

#include <stdlib.h>

flurry_status findings_measure(Findings *findings, flurry_error *error) {
    TRY(sim_measure(findings->sim, &findings->outcome, error));
    TRY(zones_measure(&findings->zones, findings->sim, error));
    return spells_list(&findings->spells, findings->sim, error);
}

void findings_free(Findings *findings) {
    run_map_free(&findings->map);
    free(findings->spells.at);
    zones_free(&findings->zones);
}
