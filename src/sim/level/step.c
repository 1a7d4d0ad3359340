#include "sim/level/planar.h"

/* Less snow than this at once, in cells, is no more of a shock to the wind than snowfall is. */
static const double gentle_depth = 0.01;

void level_splat(Level *level, const flurry_splat *splat, SplatEffects *effects) {
    Walls *walls = &level->drawn_walls;
    const double cell = level->plan.shape.cell;
    const double radius = splat->radius / cell;
    const Vec3 centre = grid_to_cells(&level->plan.shape, vec3(XYZ(splat->position)));
    const Transform from_world = grid_from_world(&level->plan.shape);
    const Vec3 push = transform_direction(&from_world, vec3(XYZ(splat->push)));
    const Vec3 dye = vec3(XYZ(splat->dye));
    if (vec3_length(push) > 0) {
        wind_push(&level->wind, centre, radius, push);
    }
    if (vec3_length(dye) > 0 || splat->heat != 0) {
        tracers_lay(&level->tracers, centre, radius, dye, splat->heat);
    }
    if (splat->snow != 0 && level->has_snow) {
        snow_paint(&level->snow, centre, radius, splat->snow / cell);
        effects->snow += fabs(splat->snow) / cell;
    }
    planar_splat(level, splat);
    if (splat->wall) {
        const Post post = {vec3_scale(centre, cell), splat->radius};
        effects->walls |= splat->wall > 0 ? walls_draw(walls, post) : walls_erase(walls, post);
    }
}

flurry_status level_begin_step(Level *level, const SplatEffects *effects, flurry_error *error) {
    Snowpack *snowpack = &level->snow.snowpack;
    const bool blocks = level->context.features[FEATURE_SNOW_BLOCKS_WIND].on;
    if (effects->snow > gentle_depth && blocks) {
        snowpack_update(snowpack);
        wind_request_reprojection(&level->wind);
    }
    TRY(effects->walls ? level_build_walls(level, error) : FLURRY_OK);
    if (level->has_snow) {
        if (blocks != snowpack->blocks_wind) {
            wind_request_reprojection(&level->wind);
        }
        if (!level_is_frozen(level)) {
            snowpack_update_openings(snowpack, blocks);
        }
    }
    return FLURRY_OK;
}

double level_longest_step(Level *level) {
    const OptionalNumber asked = level->context.settings->time.step;
    double longest = fmin(planar_longest_step(level), asked.given ? asked.value : INFINITY);
    if (!planar_spares_wind(level)) {
        wind_reproject(&level->wind);
        longest = fmin(longest, wind_longest_step(&level->wind));
    }
    return level->has_snow ? fmin(longest, snow_longest_step(&level->snow)) : longest;
}

static Interval interval_of(const Level *level, double seconds) {
    return (Interval){seconds, level->context.info->storm_seconds,
                      level->context.info->acceleration};
}

double level_start_movers(Level *level, double longest) {
    return level->has_movers ? movers_plan_step(&level->movers, interval_of(level, longest))
                             : longest;
}

static flurry_status step_air(Level *level, double seconds, bool *diverged, flurry_error *error) {
    tracers_lift(&level->tracers, seconds);
    if (level->has_movers && !movers_advance(&level->movers, interval_of(level, seconds))) {
        return FAIL_MEMORY(error);
    }
    wind_begin_step(&level->wind, seconds);
    planar_stop_air(level, seconds);
    if (level->has_movers) {
        coupling_push_air(&level->coupling, &level->movers, seconds);
    }
    *diverged |= !wind_end_step(&level->wind, seconds);
    tracers_move(&level->tracers, seconds);
    return FLURRY_OK;
}

Airflow level_airflow(const Level *level) {
    const Wind *wind = &level->wind;
    const TurbulenceModel *turbulence = &wind->turbulence;
    return (Airflow){turbulence->energy, turbulence->viscosity,
                     vec3_scale(wind->inflow.wind, wind->inflow.gust / wind->inflow.strength),
                     wind->inflow.gust / wind->inflow.strength};
}

static void step_snow(Level *level, double seconds) {
    const LevelContext *context = &level->context;
    if (level->has_movers) {
        coupling_push_snow(&level->coupling, &level->movers, seconds,
                           (uint32_t)(context->settings->seed + context->info->steps),
                           open_sides_of(&context->settings->domain.boundaries));
        snowpack_update(&level->snow.snowpack);
    }
    const Airflow air = level_airflow(level);
    snow_step(&level->snow, seconds, &air,
              (Processes){.snowfall = context->features[FEATURE_SNOWFALL].on,
                          .erosion = context->features[FEATURE_EROSION].on,
                          .suspension = context->features[FEATURE_SUSPENSION].on,
                          .avalanches = context->features[FEATURE_AVALANCHES].on,
                          .sublimation = context->features[FEATURE_SUBLIMATION].on});
}

flurry_status level_step(Level *level, double seconds, bool *diverged, flurry_error *error) {
    TRY(planar_spares_wind(level) || level_is_frozen(level)
            ? FLURRY_OK
            : step_air(level, seconds, diverged, error));
    if (level->has_snow) {
        step_snow(level, seconds);
    }
    planar_step(level, seconds);
    coupling_sample(&level->coupling, &level->movers);
    return FLURRY_OK;
}
