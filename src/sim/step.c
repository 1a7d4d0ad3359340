#include "base/system/system.h"
#include "sim/coupling/moving.h"

static void let_snow_shape_wind(Sim *sim) {
    const bool blocks = sim->features[FEATURE_SNOW_BLOCKS_WIND].on;
    if (blocks != sim->snow.snowpack.blocks_wind) {
        wind_request_reprojection(&sim->wind);
    }
    snowpack_shape_wind(&sim->snow.snowpack, blocks);
}

/* Wind seconds until the storm's end; infinite if it has none, or is past it. */
static double seconds_left(const Sim *sim) {
    const OptionalNumber duration = sim->scene->settings.time.duration;
    return duration.given && !sim->info.finished
               ? (duration.value - sim->info.storm_seconds) / sim->info.acceleration
               : INFINITY;
}

static double longest_step(const Sim *sim) {
    const OptionalNumber asked = sim->settings.time.step;
    const double allowed = fmin(planar_longest_step(sim), asked.given ? asked.value : INFINITY);
    const double for_wind =
        planar_spares_wind(sim) ? allowed : fmin(wind_longest_step(&sim->wind), allowed);
    return sim->info.has_snow ? fmin(for_wind, snow_longest_step(&sim->snow)) : for_wind;
}

/* Two equal steps end a run, as a sliver of one would make its pressure out of rounding errors.
 * Without the wind, the last takes up those errors instead. */
static double choose_step(const Sim *sim) {
    const double longest =
        fmin(sim->info.longest_step, sim->step_limit > 0 ? sim->step_limit : INFINITY);
    const double left = seconds_left(sim);
    if (planar_spares_wind(sim)) {
        return left <= 1.0001 * longest ? left : longest;
    }
    return left <= longest ? left : fmin(left / 2, longest);
}

static void step_snow(Sim *sim, double seconds) {
    const flurry_feature *features = sim->features;
    snow_step(&sim->snow, seconds,
              (Processes){.snowfall = features[FEATURE_SNOWFALL].on,
                          .erosion = features[FEATURE_EROSION].on,
                          .avalanches = features[FEATURE_AVALANCHES].on});
}

static void advance_clocks(Sim *sim, double seconds) {
    flurry_sim_info *info = &sim->info;
    const bool ends = seconds == seconds_left(sim);
    run_log_note_storm(&sim->run_log, &sim->settings, sim->features[FEATURE_SNOWFALL].on,
                       info->storm_seconds);
    info->steps++;
    info->step_length = seconds;
    info->wind_seconds += seconds;
    info->storm_seconds = ends ? sim->scene->settings.time.duration.value
                               : info->storm_seconds + seconds * info->acceleration;
    info->finished = info->finished || ends;
    info->pressure_cycles = planar_spares_wind(sim) ? 0 : sim->wind.projection.cycles;
    info->divergence = sim->wind.step_control.divergence;
}

/* Time in which nothing falls and nothing blows takes no steps. */
static void skip_calm(Sim *sim) {
    flurry_sim_info *info = &sim->info;
    if (sim->forcing.weather && !info->finished) {
        const double duration = sim->scene->settings.time.duration.value;
        const double event = fmax(bus_next_time(&sim->bus), info->storm_seconds);
        info->storm_seconds =
            moving_skip_time(sim, fmin(fmin(forcing_calm_until(sim), event), duration));
        info->finished = info->storm_seconds == duration;
    }
}

static flurry_status step_air(Sim *sim, double seconds, flurry_error *error) {
    tracers_lift(&sim->tracers, seconds);
    TRY(moving_advance(sim, seconds, error));
    wind_begin_step(&sim->wind, seconds);
    planar_stop_air(sim, seconds);
    moving_push_air(sim, seconds);
    sim->diverged = !wind_end_step(&sim->wind, seconds);
    tracers_move(&sim->tracers, seconds);
    return FLURRY_OK;
}

static flurry_status take_step(Sim *sim, flurry_error *error) {
    TRY(sim_apply_splats(sim, error));
    if (sim->info.has_snow) {
        let_snow_shape_wind(sim);
    }
    forcing_set_wind(sim);
    const bool is_still = planar_spares_wind(sim);
    if (!is_still) {
        wind_reproject(&sim->wind);
    }
    sim->info.longest_step = longest_step(sim);
    forcing_set_acceleration(sim);
    sim->info.longest_step = moving_longest_step(sim, sim->info.longest_step);
    const double seconds = choose_step(sim);
    forcing_set_snowfall(sim, seconds);
    TRY(is_still ? FLURRY_OK : step_air(sim, seconds, error));
    if (sim->info.has_snow) {
        moving_push_snow(sim, seconds);
        step_snow(sim, seconds);
    }
    planar_step(sim, seconds);
    moving_sample(sim);
    advance_clocks(sim, seconds);
    means_add(&sim->means, seconds, sim->info.storm_seconds);
    peaks_track(&sim->peaks, sim->info.storm_seconds);
    skip_calm(sim);
    sim_list_controls(sim);
    return FLURRY_OK;
}

/* What happens between this step and the next. */
static flurry_status follow_step(Sim *sim, bool has_ended, flurry_error *error) {
    TRY(sim_check_headroom(sim, has_ended, error));
    TRY(ramps_advance(sim, error));
    TRY(watches_look(sim, error));
    if (has_ended) {
        TRY(event_rules_announce(sim, EVENT_FINISHED, NULL, 0, error));
    }
    TRY(sim_settle_events(sim, error));
    return replay_advance(sim, error);
}

static double working_seconds(const Sim *sim) {
    return system_seconds() - device_compile_seconds(sim->device);
}

static flurry_status step(Sim *sim, flurry_error *error) {
    if (sim->bus.is_delivering) {
        return FAIL(error, FLURRY_BAD_INPUT, "a listener cannot step the world that it hears from");
    }
    TRY(bus_deliver(&sim->bus, error));
    const bool was_finished = sim->info.finished;
    const double start = working_seconds(sim);
    TRY(take_step(sim, error));
    sim->step_seconds += working_seconds(sim) - start;
    TRY(sim_check(sim, error));
    return follow_step(sim, sim->info.finished && !was_finished, error);
}

flurry_status sim_step(Sim *sim, flurry_error *error) {
    TRY(sim_check(sim, error));
    return ON_ALL_RANKS(COLLECTIVE_STEP, NULL, 0, step(sim, error), error);
}

flurry_status sim_wait(Sim *sim, flurry_error *error) {
    const double start = working_seconds(sim);
    device_finish(sim->device, NULL);
    sim->step_seconds += working_seconds(sim) - start;
    return sim_check(sim, error);
}
