#include "models/snow/saltation.h"

#include "base/constants.h"
#include "grid/constants.h"
#include "scene/snow_density.h"
#include "weather/wind_profile.h"

/* In which snow that has landed bonds to what is under it. */
static const double bonding_seconds = 600;

/* The most by which the columns' settling of their accounts changes the flux across a grid. */
static const double settling_excess = 0.02;

/* That of open snow, and the height at which winds over different ground are alike. In metres. */
static const double snow_roughness = 0.001;
static const double blending_height = 10;

/* Metres of open land whose snow can reach the domain, unless the scene says what arrives. */
static const double fetch = 1000;

double saltation_bytes(const Layout *layout) {
    return (double)snowpack_likely_surfaces(layout) * (sizeof(SaltationFlux) + sizeof(uint32_t));
}

void saltation_init(Saltation *saltation, const SurfaceWinds *winds, const Settings *settings) {
    *saltation = (Saltation){.winds = winds, .snowpack = winds->snowpack, .settings = settings};
    saltation->program = grid_program(winds->snowpack->grid, "models/snow/saltation.cl", "");
    saltation_follow_surfaces(saltation);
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

/* A section holds only the wind along it. What blows across it is taken to be undisturbed. */
static double crosswind_of(const GridShape *shape, const WindSettings *wind) {
    const double along = vec3_length(wind_direction(shape, wind));
    return shape->dimensions == 3 || wind->speed == 0
               ? 0
               : sqrt(fmax(1 - along * along, 0)) * profile_friction(wind, wind->height);
}

TransportParameters saltation_parameters(const Saltation *saltation, const TransportStep *step) {
    const Settings *settings = saltation->settings;
    const SnowSettings *snow = &settings->snow;
    const GridShape *shape = &saltation->snowpack->grid->shape;
    const double cell = shape->cell;
    const BoundarySettings *boundaries = &settings->domain.boundaries;
    const double supply = snow->supply.given ? snow->supply.value : 1;
    const double storm_seconds = step->storm_seconds;
    const double speed = vec3_length(step->air.wind);
    const double read_speed = saltation->winds->speed;
    const double share = stress_share(settings->wind.roughness);
    const bool goes_on = saltation->last_step > 0;
    return (TransportParameters){
        .cell = (float)cell,
        .air_over_gravity = (float)(AIR_DENSITY / GRAVITY),
        .gain = (float)(read_speed > 0 ? share * speed / read_speed : share),
        .speed_over_friction = (float)(log1p(cell / snow_roughness) / KARMAN),
        .crosswind = (float)(share * crosswind_of(shape, &settings->wind)),
        .threshold = (float)snow->threshold,
        .predicts = !goes_on || saltation->last_threshold != snow->threshold ||
                    vec3_length(vec3_subtract(saltation->last_wind, step->air.wind)) > 0,
        .repose = (float)tan(snow->repose * PI / 180),
        .units_per_flux = (float)(FULL_VOXEL * storm_seconds / (snow_mass_of(snow, cell) * cell)),
        .speed_per_unit = (float)(cell / FULL_VOXEL / storm_seconds),
        .storm_seconds = (float)storm_seconds,
        .step_ratio = goes_on ? (float)(storm_seconds / saltation->last_step) : 1,
        .settled_share =
            (float)(settling_excess / max_int(shape->size[AXIS_X], shape->size[AXIS_Y])),
        .loose_kept = (float)exp(-storm_seconds / bonding_seconds),
        .supply = saltation->has_coarser ? 0 : (float)supply,
        .upwind_store = snow->supply.given ? INFINITY : (float)(step->lying * fetch),
        .seed = (uint32_t)settings->seed << 24 ^ saltation->steps,
        .suspends = step->suspends,
        .open_sides = open_sides_of(boundaries),
        .ground_goes_on = boundaries->at[AXIS_X][END_LOW].kind == BOUNDARY_NESTED,
        .outflow_account = saltation->has_coarser ? ACCOUNT_TO_COARSER : ACCOUNT_LEFT,
    };
}

void saltation_send(const Saltation *saltation, const TransportParameters *parameters) {
    const Snowpack *snowpack = saltation->snowpack;
    snowpack_pass_deposits(snowpack);
    LAUNCH(saltation->program, "saltate", snowpack_range(snowpack), LAYOUT(&snowpack->grid->domain),
           snowpack->surfaces, snowpack->surface_count, saltation->fluxes, saltation->arrivals,
           snowpack->counters, saltation->winds->winds, snowpack->surroundings, snowpack->covers,
           BY_VALUE(TransportParameters, parameters));
    grid_reduce_strips(snowpack->grid, &snowpack->halo_lists, saltation->arrivals,
                       (Words){sizeof(uint32_t), 1});
}

void saltation_arrive(Saltation *saltation, const TransportStep *step) {
    const Snowpack *snowpack = saltation->snowpack;
    LAUNCH(saltation->program, "take_arrivals", snowpack_range(snowpack),
           LAYOUT(&snowpack->grid->domain), snowpack->surfaces, snowpack->surface_count,
           saltation->fluxes, saltation->arrivals, snowpack->covers, snowpack->counters);
    saltation->steps++;
    saltation->last_step = step->storm_seconds;
    saltation->last_wind = step->air.wind;
    saltation->last_threshold = saltation->settings->snow.threshold;
}

void saltation_stop(Saltation *saltation) {
    const Snowpack *snowpack = saltation->snowpack;
    if (saltation->last_step > 0) {
        LAUNCH(saltation->program, "stop_saltation", snowpack_range(snowpack), snowpack->surfaces,
               snowpack->surface_count, saltation->fluxes, snowpack->counters,
               (int)(open_sides_of(&saltation->settings->domain.boundaries) != 0));
    }
    saltation->last_step = 0;
}
