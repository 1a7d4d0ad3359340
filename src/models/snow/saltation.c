#include "models/snow/saltation.h"

#include "base/constants.h"
#include "scene/snow_density.h"

/* Over which the flux gathers settled snow, in metres. */
static const double saturation_length = 15;

/* That of open snow, and the height at which winds over different ground are alike. In metres. */
static const double snow_roughness = 0.001;
static const double blending_height = 10;

/* Metres of open land whose snow can reach the domain, unless the scene says what arrives. */
static const double fetch = 1000;

/* Edges are few beside the columns, but each keeps some tens of flakes in the air. */
static uint32_t spindrift_capacity(const Layout *layout) {
    return (uint32_t)(2 * snowpack_likely_surfaces(layout) + LARGEST_GROUP);
}

double saltation_bytes(const Layout *layout) {
    return (double)snowpack_likely_surfaces(layout) * (sizeof(SaltationFlux) + sizeof(uint32_t)) +
           flakes_bytes(spindrift_capacity(layout));
}

void saltation_init(Saltation *saltation, const Snowpack *snowpack, Program *flight_program,
                    const Settings *settings) {
    *saltation = (Saltation){.snowpack = snowpack, .settings = settings};
    saltation->program = grid_program(snowpack->grid, "models/snow/saltation.cl", "");
    saltation->spindrift_program = grid_program(snowpack->grid, "models/snow/spindrift.cl", "");
    saltation_follow_surfaces(saltation);
    flakes_init(&saltation->spindrift, snowpack, flight_program, snowpack->counters, settings,
                spindrift_capacity(&snowpack->grid->layout));
    flakes_free_all_slots(&saltation->spindrift);
}

void saltation_follow_surfaces(Saltation *saltation) {
    const Snowpack *snowpack = saltation->snowpack;
    saltation->fluxes = snowpack_fit_buffer(snowpack, saltation->fluxes, sizeof(SaltationFlux));
    saltation->arrivals = snowpack_fit_buffer(snowpack, saltation->arrivals, sizeof(uint32_t));
}

/* Whatever makes the ground rougher than snow takes the extra stress itself. The snow is left with
 * the friction that the same wind has over open snow. */
static double stress_share(double roughness) {
    return fmin(log1p(blending_height / roughness) / log1p(blending_height / snow_roughness), 1);
}

/* The wind's steps vary from one to the next. Over bare ground, which has nothing to lend, the
 * loads would pass that on as waves in the flux. So only a leap is followed at once. */
static double steadied(double storm_seconds, double last) {
    const bool leaps = storm_seconds > 2 * last || storm_seconds < last / 2;
    return leaps ? storm_seconds : lerp(last, storm_seconds, 1.0 / 16);
}

SaltationParameters saltation_parameters(const Saltation *saltation, double storm_seconds,
                                         double lying) {
    const Settings *settings = saltation->settings;
    const SnowSettings *snow = &settings->snow;
    const double cell = saltation->snowpack->grid->shape.cell;
    const BoundarySettings *boundaries = &settings->domain.boundaries;
    const double supply = snow->supply.given ? snow->supply.value : 1;
    storm_seconds = steadied(storm_seconds, saltation->last_step);
    return (SaltationParameters){
        .roughness = (float)(settings->wind.roughness / cell),
        .air_over_gravity = (float)(AIR_DENSITY / GRAVITY),
        .stress_share = (float)stress_share(settings->wind.roughness),
        .threshold = (float)snow->threshold,
        .repose = (float)tan(snow->repose * PI / 180),
        .saturation_length = (float)(saturation_length / cell),
        .units_per_flux = (float)(FULL_VOXEL * storm_seconds / (snow_mass_of(snow, cell) * cell)),
        .speed_per_unit = (float)(cell / FULL_VOXEL / storm_seconds),
        .storm_seconds = (float)storm_seconds,
        .step_ratio = saltation->last_step > 0 ? (float)(storm_seconds / saltation->last_step) : 1,
        .predicts = settings->weather.present,
        .supply = saltation->has_coarser ? 0 : (float)supply,
        .upwind_store = snow->supply.given ? INFINITY : (float)(lying * fetch),
        .seed = (uint32_t)settings->seed << 24 ^ saltation->steps,
        .open_sides = open_sides_of(boundaries),
        .ground_goes_on = boundaries->at[AXIS_X][END_LOW].kind == BOUNDARY_NESTED,
        .outflow_account = saltation->has_coarser ? ACCOUNT_TO_COARSER : ACCOUNT_LEFT,
    };
}

void saltation_step(Saltation *saltation, double storm_seconds, double lying) {
    const Snowpack *snowpack = saltation->snowpack;
    const SaltationParameters parameters = saltation_parameters(saltation, storm_seconds, lying);
    snowpack_pass_deposits(snowpack);
    LAUNCH(saltation->program, "saltate", snowpack_range(snowpack), LAYOUT(&snowpack->grid->domain),
           snowpack->surfaces, snowpack->surface_count, saltation->fluxes, saltation->arrivals,
           snowpack->counters, XYZ(snowpack->grid->velocity), snowpack->covers,
           BY_VALUE(SaltationParameters, &parameters));
    grid_reduce_strips(snowpack->grid, &snowpack->halo_lists, saltation->arrivals,
                       (Words){sizeof(uint32_t), 1});

    LAUNCH(saltation->program, "take_arrivals", snowpack_range(snowpack), snowpack->surfaces,
           snowpack->surface_count, saltation->fluxes, saltation->arrivals);
    saltation->steps++;
    saltation->last_step = steadied(storm_seconds, saltation->last_step);
}

void saltation_stop(Saltation *saltation) {
    const Snowpack *snowpack = saltation->snowpack;
    if (saltation->last_step > 0) {
        LAUNCH(saltation->program, "stop_saltation", snowpack_range(snowpack), snowpack->surfaces,
               snowpack->surface_count, saltation->fluxes);
    }
    saltation->last_step = 0;
}

void saltation_book_spindrift(const Saltation *saltation) {
    LAUNCH(saltation->spindrift_program, "book_spindrift", range_sparse(1),
           saltation->snowpack->counters, saltation->spindrift.free_slots);
}

void saltation_launch_spindrift(const Saltation *saltation) {
    const Snowpack *snowpack = saltation->snowpack;
    const Flakes *flakes = &saltation->spindrift;
    Program *program = saltation->spindrift_program;
    LAUNCH(program, "count_spindrift", snowpack_range(snowpack), saltation->fluxes,
           snowpack->numbers, snowpack->surface_count, snowpack->counters, saltation->steps);
    LAUNCH(program, "inject_spindrift", snowpack_range(snowpack), LAYOUT(&snowpack->grid->domain),
           snowpack->surfaces, saltation->fluxes, snowpack->numbers, snowpack->surface_count,
           flakes->slots, flakes->free_slots, snowpack->counters, saltation->steps,
           flakes->fall.seed);
    saltation_book_spindrift(saltation);
}
