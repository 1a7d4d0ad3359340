/* The wind of all the grids together. Each takes its boundaries from the one before. */
#include "models/wind/veering.h"
#include "sim/frozen_wind.h"
#include "sim/private.h"

void sim_solve_wind(Sim *sim) {
    const bool is_result = sim->settings.time.is_steady;
    flurry_sim_info *info = &sim->info;
    info->convergence = FLURRY_NOT_SOLVED;
    info->iterations = 0;
    info->residual = 0;
    FOR_EACH_LEVEL(level, sim) {
        const Label name =
            sim->level_count > 1
                ? label_format(" on level %td of %zu", level - sim->levels + 1, sim->level_count)
                : (Label){""};
        if (level_is_frozen(level)) {
            snowpack_set_openings(&level->snow.snowpack,
                                  sim->features[FEATURE_SNOW_BLOCKS_WIND].on);
        }
        boundary_take_inflow(&level->wind.conditions, false);
        const SteadyOutcome outcome =
            steady_solve(&level->wind,
                         &(SteadyGoal){is_result ? sim->settings.time.residual : STARTING_TOLERANCE,
                                       is_result, .notifier = &sim->notifier, .name = name.text});
        info->convergence =
            outcome.convergence > info->convergence ? outcome.convergence : info->convergence;
        info->iterations += outcome.iterations;
        info->residual = fmax(info->residual, outcome.residual);
        sim->diverged = sim->diverged || outcome.has_diverged;
        level->snow.spin_up = 0;
        frozen_wind_hand_over(sim, level);
    }
}

bool sim_veer_wind(Sim *sim) {
    bool is_afresh = false;
    margin_wind_turn(&sim->margins, sim->settings.wind.from);
    FOR_EACH_LEVEL(level, sim) {
        is_afresh |= wind_veer(&level->wind, &level->context.settings->domain.boundaries);
    }
    if (is_afresh && settings_keep_wind_steady(&sim->settings)) {
        sim_solve_wind(sim);
        return false;
    }
    return is_afresh;
}

void sim_reset_inflow(Sim *sim) {
    margin_wind_turn(&sim->margins, sim->settings.wind.from);
    FOR_EACH_LEVEL(level, sim) {
        wind_follow_settings(&level->wind, &level->context.settings->domain.boundaries);
    }
}
