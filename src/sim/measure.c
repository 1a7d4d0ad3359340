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

static double deepest_snow_of(const Level *level) {
    SnowAmount *amounts = snow_read_amounts(&level->snow);
    double deepest = 0;
    for (size_t floor = 0; amounts && floor < level->voxels.floor_count; floor++) {
        if (!(snowpack_cover_of(&level->snow.snowpack, level->voxels.floors[floor].cell) &
              COVER_VOID)) {
            deepest = fmax(deepest, amounts[floor].depth);
        }
    }
    free(amounts);
    return deepest;
}

static flurry_status measure(Sim *sim, Outcome *outcome, flurry_error *error) {
    Level *level = sim->levels;
    *outcome = (Outcome){.divergence = wind_divergence(&level->wind)};

    /* The last steps' readings have not been seen yet. */
    sim->diverged = !isfinite(outcome->divergence);
    TRY(sim_wait(sim, error));
    if (level->has_snow) {
        FOR_EACH_LEVEL(each, sim) {
            outcome->deepest_snow = fmax(outcome->deepest_snow, deepest_snow_of(each));
        }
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
