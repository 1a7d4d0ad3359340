#include "models/snow/saltation.h"

#include "base/constants.h"

/* Over which a stream gathers settled snow, in metres. */
static const double erosion_length = 15;

/* That of open snow, and the height at which winds over different ground are alike. In metres. */
static const double snow_roughness = 0.001;
static const double blending_height = 10;

/* Metres of open land whose snow can reach the domain, unless the scene says what arrives. */
static const double fetch = 1000;

/* Edges are few beside the columns, but each keeps some tens of flakes in the air. */
static uint32_t spindrift_capacity(const Layout *layout) {
    return (uint32_t)(2 * cover_likely_surfaces(layout) + LARGEST_GROUP);
}

double transport_bytes(const Layout *layout) {
    return (double)cover_likely_surfaces(layout) * (sizeof(SnowStream) + sizeof(uint32_t)) +
           flakes_bytes(spindrift_capacity(layout));
}

void transport_init(Transport *transport, const Cover *cover, Program *flight_program,
                    const Settings *settings) {
    *transport = (Transport){.cover = cover, .settings = settings};
    transport->program = grid_program(cover->grid, "models/snow/saltation.cl", "");
    transport->spindrift_program = grid_program(cover->grid, "models/snow/spindrift.cl", "");
    transport_follow_surfaces(transport);
    flakes_init(&transport->spindrift, cover, flight_program, settings,
                spindrift_capacity(&cover->grid->layout));
    flakes_free_all_slots(&transport->spindrift);
}

void transport_follow_surfaces(Transport *transport) {
    const Cover *cover = transport->cover;
    transport->streams = cover_fit_buffer(cover, transport->streams, sizeof(SnowStream));
    transport->arrivals = cover_fit_buffer(cover, transport->arrivals, sizeof(uint32_t));
}

/* Whatever makes the ground rougher than snow takes the extra stress itself. The snow is left with
 * the friction that the same wind has over open snow. */
static double stress_share(double roughness) {
    return fmin(log1p(blending_height / roughness) / log1p(blending_height / snow_roughness), 1);
}

static Gale gale_of(const Transport *transport, double storm_seconds, double lying) {
    const Settings *settings = transport->settings;
    const SnowSettings *snow = &settings->snow;
    const double cell = transport->cover->grid->shape.cell;
    return (Gale){
        .roughness = (float)(settings->wind.roughness / cell),
        .air_over_gravity = (float)(AIR_DENSITY / GRAVITY),
        .stress_share = (float)stress_share(settings->wind.roughness),
        .threshold = (float)snow->threshold,
        .repose = (float)tan(snow->repose * PI / 180),
        .erosion_length = (float)(erosion_length / cell),
        .units_per_flux = (float)(FULL_VOXEL * storm_seconds / (snow->density * cell * cell)),
        .speed_per_unit = (float)(cell / FULL_VOXEL / storm_seconds),
        .storm_seconds = (float)storm_seconds,
        .stretch = transport->last_step > 0 ? (float)(storm_seconds / transport->last_step) : 1,
        .foresight = settings->weather.present,
        .supply = snow->supply.given ? (float)snow->supply.value : 1,
        .stock = snow->supply.given ? INFINITY : (float)(lying * fetch),
        .seed = (uint32_t)settings->seed << 24 ^ transport->steps,
        .open_sides = open_sides_of(&settings->domain.boundaries),
    };
}

/* The wind's steps vary from one to the next. Over bare ground, which has nothing to lend, the
 * loads would pass that on as waves in the flux. So only a leap is followed at once. */
static double steadied(double storm_seconds, double last) {
    const bool leaps = storm_seconds > 2 * last || storm_seconds < last / 2;
    return leaps ? storm_seconds : lerp(last, storm_seconds, 1.0 / 16);
}

void transport_blow(Transport *transport, double storm_seconds, double lying) {
    const Cover *cover = transport->cover;
    storm_seconds = steadied(storm_seconds, transport->last_step);
    const Gale gale = gale_of(transport, storm_seconds, lying);
    cover_pass_deposits(cover);
    LAUNCH(transport->program, "blow", cover_range(cover), LAYOUT(&cover->grid->domain),
           cover->surfaces, cover->surface_count, transport->streams, transport->arrivals,
           cover->counters, XYZ(cover->grid->velocity), BY_VALUE(Gale, &gale));
    grid_reduce_strips(cover->grid, &cover->strips, transport->arrivals,
                       (Words){sizeof(uint32_t), 1});

    LAUNCH(transport->program, "take_arrivals", cover_range(cover), cover->surfaces,
           cover->surface_count, transport->streams, transport->arrivals);
    transport->steps++;
    transport->last_step = storm_seconds;
}

void transport_lull(Transport *transport) {
    const Cover *cover = transport->cover;
    if (transport->last_step > 0) {
        LAUNCH(transport->program, "lull", cover_range(cover), cover->surfaces,
               cover->surface_count, transport->streams);
    }
    transport->last_step = 0;
}

void transport_shed(const Transport *transport) {
    const Cover *cover = transport->cover;
    const Flakes *flakes = &transport->spindrift;
    Program *program = transport->spindrift_program;
    LAUNCH(program, "count_spindrift", cover_range(cover), transport->streams, cover->numbers,
           cover->surface_count, cover->counters, transport->steps);
    LAUNCH(program, "bear_spindrift", cover_range(cover), LAYOUT(&cover->grid->domain),
           cover->surfaces, transport->streams, cover->numbers, cover->surface_count, flakes->slots,
           flakes->free_slots, cover->counters, transport->steps, flakes->fall.seed);
    LAUNCH(program, "book_spindrift", range_sparse(1), cover->counters, flakes->free_slots);
}
