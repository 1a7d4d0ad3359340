#include "models/snow/fields.h"

#include "models/snow/state.h"

static Buffer *const *find_volumes(const void *snow, const Layout *layers) {
    return snowpack_find_volumes(&((const Snow *)snow)->snowpack, layers);
}

static Buffer *const *find_concentrations(const void *snow, const Layout *layers) {
    return suspension_find_concentrations(&((const Snow *)snow)->suspension, layers);
}

static Buffer *const *spread_masses(const void *snow) {
    return snowpack_spread_masses(&((const Snow *)snow)->snowpack);
}

// clang-format off
static const FieldSpec rows[] = {
    {"snow", "", AT_CELLS, FIELD_WORK, VALUE_U32, .find = find_volumes, .scale = 1.0 / FULL_VOXEL},
    {"suspension", "kg/m3", AT_CELLS, FIELD_WORK, .find = find_concentrations},

    /* What is kept of the snowpack is the mass in each voxel, which stays whole on any floors. */
    {"amounts", NULL, AT_CELLS, FIELD_STATE, VALUE_U32, .view = spread_masses},
    {"ground", NULL, AT_CELLS, FIELD_WORK, VALUE_U16, FIELD_MEMBER(Snow, snowpack.ground)},
    {"suspended_loads", NULL, AT_CELLS, FIELD_STATE, VALUE_I32, FIELD_MEMBER(Snow, suspension.loads)},
    {"roles", NULL, AT_CELLS, FIELD_WORK, VALUE_U8, FIELD_MEMBER(Snow, suspension.roles)},

    {"flakes", NULL, IN_PARTICLES, FIELD_STATE, FIELD_MEMBER(Snow, flakes.slots)},
    {"layers", NULL, IN_ARRAY, FIELD_STATE, FIELD_MEMBER(Snow, snowpack.layers)},
    {"saltation", NULL, IN_ARRAY, FIELD_STATE, FIELD_MEMBER(Snow, saltation.fluxes)},
    {"ledger", NULL, IN_SUMS, FIELD_STATE, FIELD_MEMBER(Snow, snowpack.counters)},
    {0},
};
// clang-format on

const FieldTable snow_fields = {"snow", rows};
