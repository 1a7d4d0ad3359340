#include "models/snow/nesting/exchange.h"

#include "models/snow/accounts.h"
#include "models/snow/nesting/overlap.h"
#include "scene/snow_density.h"

static size_t column_count(const Layout *layout) {
    return (size_t)layout->whole[AXIS_X] * layout->whole[AXIS_Y];
}

#define FOR_EACH_LINK(link, snow)                                \
    for (const SnowLink *(link) = (snow)->exchange.links;        \
         (link) < (snow)->exchange.links + LINK_COUNT; (link)++) \
        if ((link)->other)

double exchange_bytes(const Layout *layout) {
    return (double)(column_count(layout) * (sizeof(ColumnReport) + sizeof(uint16_t)));
}

static void tally(const Snow *snow) {
    const Snowpack *snowpack = &snow->snowpack;
    buffer_clear(snow->exchange.tallies);
    LAUNCH(snow->exchange.program, "tally_surfaces", snowpack_readers(snowpack),
           LAYOUT(&snowpack->grid->domain), snow->exchange.tallies, snowpack->surfaces,
           snowpack->surface_count, snow->saltation.fluxes, snowpack->covers);
}

uint64_t exchange_covered_mass(const Snow *snow) {
    uint32_t tallies[TALLIES_END] = {0};
    if (!snow_finer(snow)) {
        return 0;
    }
    tally(snow);
    buffer_read(snow->exchange.tallies, 0, tallies, sizeof tallies);
    return grid_reduce_count(snow->snowpack.grid, account_get(tallies, TALLY_COVERED));
}

static void link_to(Snow *snow, Snow *other, int end, Buffer *transit) {
    SnowExchange *exchange = &snow->exchange;
    const Grid *grid = snow->snowpack.grid;
    exchange->links[end] = (SnowLink){
        other, overlap_mapping(&grid->shape, &other->snowpack.grid->shape, end == LINK_FINER),
        transit};
    if (!exchange->program) {
        exchange->program =
            suspension_program(grid, snow->settings, "models/snow/nesting/exchange.cl");
        exchange->reports =
            buffer_create(grid->device, column_count(&grid->layout) * sizeof(ColumnReport));
        exchange->tallies = buffer_create(grid->device, TALLIES_END * sizeof(uint32_t));
    }
}

/* The starting depth was laid on both, and from now on counts only on the finer. */
static void cover(Snow *snow, const GridShape *finer) {
    Snowpack *snowpack = &snow->snowpack;
    const Grid *grid = snowpack->grid;
    const size_t bytes = column_count(&grid->layout) * sizeof(uint16_t);
    uint16_t *covers = device_host_memory(grid->device, bytes);
    if (!covers) {
        return;
    }
    overlap_list_covers(&grid->shape, finer, covers);
    snowpack->covers_on_host = covers;
    snowpack->covers = buffer_create(grid->device, bytes);
    buffer_write(snowpack->covers, 0, covers, bytes);
    suspension_follow_covers(&snow->suspension);
    const int64_t covered = (int64_t)exchange_covered_mass(snow);
    accounts_book(grid, snowpack->counters, ACCOUNT_INITIAL, -covered);
    accounts_book(grid, snowpack->counters, ACCOUNT_TO_FINER, -covered);
}

/* Its sides now lead to a coarser grid, whose flakes already stand for all the snowfall in the air.
 */
static void enclose(Snow *snow) {
    const Grid *grid = snow->snowpack.grid;
    accounts_book(grid, snow->snowpack.counters, ACCOUNT_INITIAL,
                  -(int64_t)flakes_mass(&snow->flakes));
    snow->flakes.counters = buffer_create(grid->device, COUNTER_COUNT * sizeof(uint32_t));
    snow->saltation.has_coarser = true;
}

void exchange_join(Snow *coarser, Snow *finer) {
    const Grid *grid = finer->snowpack.grid;
    Buffer *transit = buffer_create(grid->device, TRANSIT_COUNT * sizeof(float));
    link_to(coarser, finer, LINK_FINER, transit);
    link_to(finer, coarser, LINK_COARSER, transit);
    cover(coarser, &grid->shape);
    enclose(finer);
}

static void report(const Snow *snow) {
    const SnowExchange *exchange = &snow->exchange;
    const Snowpack *snowpack = &snow->snowpack;
    const Grid *grid = snowpack->grid;
    const TransportParameters parameters =
        saltation_parameters(&snow->saltation, &(TransportStep){.storm_seconds = 1});
    const Buffer *concentrations =
        *suspension_find_concentrations(&snow->suspension, &grid->layout);
    buffer_clear(exchange->reports);
    LAUNCH(exchange->program, "report_columns", snowpack_range(snowpack), LAYOUT(&grid->domain),
           exchange->reports, snowpack->surfaces, snowpack->surface_count, snow->saltation.fluxes,
           snowpack->covers, concentrations, snow->suspension.roles,
           BY_VALUE(TransportParameters, &parameters));
    grid_gather_items(grid, exchange->reports, buffer_bytes(exchange->reports));
}

static void restrict_depths(const Snow *snow, const SnowLink *link) {
    const Snowpack *snowpack = &snow->snowpack;
    const MassScale scale = snowpack_scale(snowpack);
    LAUNCH(snow->exchange.program, "restrict_depths", snowpack_range(snowpack),
           LAYOUT(&snowpack->grid->domain), snowpack->surfaces, snowpack->surface_count,
           snowpack->counters, snowpack->covers, link->other->exchange.reports, snowpack->layers,
           BY_VALUE(MassScale, &scale), BY_VALUE(GridMapping, &link->mapping));
}

/* The units that land on the block in a step. */
static double snowfall_in(const Snow *snow, double fallen) {
    const Grid *grid = snow->snowpack.grid;
    const double columns = (double)grid->layout.size[AXIS_X] * grid->layout.size[AXIS_Y];
    return columns * FULL_VOXEL * fallen / snow_mass_of(&snow->settings->snow, grid->shape.cell);
}

static void weigh_transit(const Snow *snow, const SnowLink *link, double snowfall) {
    const Snow *finer = link->other;
    LAUNCH(snow->exchange.program, "weigh_transit", range_sparse(1), link->transit,
           snow->snowpack.counters, snow->exchange.tallies, finer->snowpack.counters,
           finer->exchange.tallies, (int)lround(pow(link->mapping.scale, 3)), snowfall);
    grid_reduce_blocks(snow->snowpack.grid, (Slot){link->transit, 0}, TRANSIT_COUNT, REDUCE_SUM);
}

void exchange_begin_step(const Snow *first, double fallen) {
    if (!snow_finer(first) || first->exchange.links[LINK_COARSER].other) {
        return;
    }
    for (const Snow *snow = first; snow; snow = snow_finer(snow)) {
        report(snow);
        tally(snow);
    }
    for (const Snow *snow = first; snow_finer(snow); snow = snow_finer(snow)) {
        const SnowLink *inwards = &snow->exchange.links[LINK_FINER];
        weigh_transit(snow, inwards, snowfall_in(snow, fallen));
        restrict_depths(snow, inwards);
    }
}

/* Each block looks after what has landed in its halos. */
void exchange_draw_snowfall(const Snow *snow) {
    const SnowExchange *exchange = &snow->exchange;
    const Snowpack *snowpack = &snow->snowpack;
    const size_t count = snowpack_held_surfaces(snowpack);
    if (exchange->program) {
        LAUNCH(exchange->program, "draw_snowfall", range_list(count),
               LAYOUT(&snowpack->grid->domain), snowpack->surfaces, (int)count, snowpack->counters,
               snowpack->covers, exchange->links[LINK_FINER].transit,
               (int)(exchange->links[LINK_COARSER].other != NULL));
    }
}

void exchange_draw_saltation(const Snow *snow, const TransportParameters *parameters) {
    const Snowpack *snowpack = &snow->snowpack;
    const Saltation *saltation = &snow->saltation;
    FOR_EACH_LINK(link, snow) {
        LAUNCH(snow->exchange.program, "draw_saltation", snowpack_range(snowpack),
               LAYOUT(&snowpack->grid->domain), snowpack->surfaces, snowpack->surface_count,
               saltation->fluxes, saltation->arrivals, snowpack->counters, snow->winds.winds,
               snowpack->covers, link->other->exchange.reports, link->transit,
               BY_VALUE(GridMapping, &link->mapping), BY_VALUE(TransportParameters, parameters));
    }
}

void exchange_draw_suspension(const Snow *snow, const TransportParameters *parameters) {
    const Snowpack *snowpack = &snow->snowpack;
    const Grid *grid = snowpack->grid;
    FOR_EACH_LINK(link, snow) {
        LAUNCH(snow->exchange.program, "draw_suspension", snowpack_range(snowpack),
               LAYOUT(&grid->domain), snow->suspension.loads, snowpack->surfaces,
               snowpack->surface_count, snowpack->counters, snowpack->covers,
               AIRFLOW(grid, &snow->suspension, SETTLING_SPEED), link->other->exchange.reports,
               link->transit, BY_VALUE(GridMapping, &link->mapping),
               BY_VALUE(TransportParameters, parameters));
    }
}
