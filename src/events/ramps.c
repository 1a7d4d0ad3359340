#include "sim/sim.h"

static void end_ramp(EventRules *event_rules, size_t index) {
    event_rules->ramps[index] = event_rules->ramps[--event_rules->ramp_count];
}

flurry_status ramps_set(Sim *sim, const char *path, double value, double seconds,
                        flurry_error *error) {
    EventRules *event_rules = &sim->event_rules;
    const double now = sim->info.storm_seconds;
    Ramp ramp = {.to = value, .start = now, .end = now + seconds};
    Settings changed = sim->settings;
    TRY(live_find(&changed, path, &ramp.parameter, error));
    TRY(live_set(&changed, &ramp.parameter, value, error));
    const flurry_parameter_kind kind = live_kind(&ramp.parameter);
    const bool ramps = ramp.end > now && !isnan(value) &&
                       (kind == FLURRY_PARAMETER_NUMBER || kind == FLURRY_PARAMETER_WHOLE);
    TRY(ramps ? FLURRY_OK : sim_adopt(sim, &changed, AT_ONCE, error));
    for (size_t index = event_rules->ramp_count; index-- > 0;) {
        if (event_rules->ramps[index].parameter.row == ramp.parameter.row) {
            end_ramp(event_rules, index);
        }
    }
    if (ramps) {
        const double from = live_get(&sim->settings, &ramp.parameter);
        ramp.from = isnan(from) ? sim->info.acceleration : from;
        event_rules->ramps[event_rules->ramp_count++] = ramp;
    }
    return FLURRY_OK;
}

static double value_at(const Ramp *ramp, double now) {
    const double share = (now - ramp->start) / (ramp->end - ramp->start);
    if (share >= 1) {
        return ramp->to;
    }
    if (live_kind(&ramp->parameter) == FLURRY_PARAMETER_WHOLE) {
        return round(lerp(ramp->from, ramp->to, share));
    }
    return string_equal(ramp->parameter.path, "wind.from")
               ? bearing_between(ramp->from, ramp->to, share)
               : lerp(ramp->from, ramp->to, share);
}

flurry_status ramps_advance(Sim *sim, flurry_error *error) {
    EventRules *event_rules = &sim->event_rules;
    const double now = sim->info.storm_seconds;
    const size_t count = event_rules->ramp_count;
    Settings changed = sim->settings;
    for (size_t index = count; index-- > 0;) {
        const Ramp *ramp = &event_rules->ramps[index];
        TRY(live_set(&changed, &ramp->parameter, value_at(ramp, now), error));
        if (now >= ramp->end) {
            end_ramp(event_rules, index);
        }
    }
    return count > 0 ? sim_adopt(sim, &changed,
                                 event_rules->ramp_count == count ? GRADUALLY : AT_ONCE, error)
                     : FLURRY_OK;
}
