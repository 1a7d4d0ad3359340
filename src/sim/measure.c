#include "base/array.h"
#include "models/state_hash.h"
#include "sim/collective.h"
#include "sim/level/planar.h"
#include "sim/private.h"

#include <stdlib.h>
#include <string.h>

static flurry_status read_snow(Sim *sim, SnowAmount *amounts, flurry_error *error) {
    FOR_EACH_LEVEL(level, sim) {
        SnowAmount *own = snow_read_amounts(&level->snow);
        if (own) {
            memcpy(amounts, own, level->voxels.floor_count * sizeof *own);
        }
        amounts += level->voxels.floor_count;
        free(own);
    }
    return device_check(sim->device, error);
}

flurry_status sim_read_snow(Sim *sim, SnowAmount **amounts, flurry_error *error) {
    *amounts = NULL;
    TRY(sim_wait(sim, error));
    *amounts =
        device_new_array(sim->device, sim_first_floor(sim, sim->level_count), sizeof **amounts);
    if (!*amounts || !sim->levels->has_snow) {
        return device_check(sim->device, error);
    }
    return ON_ALL_RANKS(COLLECTIVE_READ_SNOW, NULL, 0, read_snow(sim, *amounts, error), error);
}

static flurry_status measure(Sim *sim, Outcome *outcome, flurry_error *error) {
    Level *level = sim->levels;
    *outcome = (Outcome){.divergence = wind_divergence(&level->wind)};

    /* The last steps' readings have not been seen yet. */
    sim->diverged = !isfinite(outcome->divergence);
    TRY(sim_wait(sim, error));
    if (level->has_snow) {
        SnowAmount *amounts = snow_read_amounts(&level->snow);
        for (size_t floor = 0; amounts && floor < level->voxels.floor_count; floor++) {
            outcome->deepest_snow = fmax(outcome->deepest_snow, amounts[floor].depth);
        }
        free(amounts);
        outcome->ledger = snow_ledger(&level->snow);
    }
    outcome->tally_count = planar_tally(level, outcome->tallies);
    FOR_EACH_LEVEL(each, sim) {
        outcome->hash =
            31 * outcome->hash + state_hash(&each->grid, each->fields, FIELD_OWNER_COUNT);
    }
    return device_check(sim->device, error);
}

flurry_status sim_measure(Sim *sim, Outcome *outcome, flurry_error *error) {
    TRY(sim_wait(sim, error));
    return ON_ALL_RANKS(COLLECTIVE_MEASURE, NULL, 0, measure(sim, outcome, error), error);
}
