#include "sim/collective.h"
#include "sim/private.h"
#include "site/headroom.h"

static void append_place(Text *text, const Sim *sim) {
    const GridShape *shape = &sim->levels->plan.shape;
    Vec3 place;
    const bool is_found = !collective_begin(COLLECTIVE_FIND_FAULT, NULL, 0, NULL) &&
                          wind_find_fault(&sim->levels->wind, &place);
    collective_end(FLURRY_OK, NULL);
    if (is_found) {
        const Transform to_world = grid_to_world(&sim->levels->plan.shape);
        place = transform_point(&to_world, vec3_scale(place, shape->cell));
        text_append(text, "first at x = %.10g, y = %.10g, z = %.10g", XYZ(place.at));
    } else {
        text_append(text, "everywhere at once");
    }
}

/* Names what this scene has that can drive a flow too hard, and then what steadies any flow. */
static void append_remedies(Text *text, const Sim *sim) {
    const WindSettings *wind = &sim->settings.wind;
    text_append(
        text,
        "Look there for a gap that is narrow for so much air, or a strong push or heat; or try ");
    if (wind->confinement > 0) {
        text_append(text, "less wind.confinement, ");
    }
    if (wind->advection == ADVECTION_MACCORMACK) {
        text_append(text, "wind.advection \"flux\", ");
    }
    text_append(text, "a shorter time.step, or a wind.tolerance under %g", wind->tolerance);
}

flurry_status sim_check(Sim *sim, flurry_error *error) {
    TRY(device_check(sim->device, error));
    if (!sim->diverged) {
        return FLURRY_OK;
    }
    Text text = {0};
    text_append(&text, "the wind blew up by step %llu, after %.4g s, ",
                (unsigned long long)sim->info.steps, sim->info.wind_seconds);
    append_place(&text, sim);
    text_append(&text, ". ");
    append_remedies(&text, sim);
    const flurry_status status =
        FAIL(error, FLURRY_DIVERGED, "%s: %s", sim->scene->source, text_string(&text));
    text_free(&text);
    return status;
}

flurry_status sim_wait(Sim *sim, flurry_error *error) {
    sim_level(sim);
    const double start = sim_working_seconds(sim);
    device_finish(sim->device, NULL);
    sim->step_seconds += sim_working_seconds(sim) - start;
    return sim_check(sim, error);
}

flurry_status sim_check_last_step(Sim *sim, flurry_error *error) {
    TRY(sim_wait(sim, error));
    sim->diverged = !wind_is_sound(&sim->levels->wind);
    return sim_check(sim, error);
}

static const Level *find_overflow(const Sim *sim, bool has_ended) {
    for (const Level *level = sim->levels; level < sim->levels + sim->level_count; level++) {
        if (level->snow.reading.has_overflowed ||
            (has_ended && snowpack_has_overflowed(&level->snow.snowpack))) {
            return level;
        }
    }
    return NULL;
}

static void describe_overflow(const Sim *sim, const Level *level, flurry_error *cause) {
    const double now = sim->info.storm_seconds;
    const double cell = level->plan.shape.cell;
    const double height = level->plan.shape.size[AXIS_Z] * cell;
    const double to_come = headroom_snow_after(sim->scene, &sim->settings, now);
    if (level == sim->levels) {
        error_set(
            cause,
            "%s: domain: by %s the snow has reached its top, %g m up, above which it is lost. It "
            "needs to be at least %g m tall, and more where drifts gather",
            sim->scene->source, label_seconds(now).text, height,
            cell * ceil((height + to_come) / cell + 1));
    } else {
        error_set(cause,
                  "%s: domain.levels: by %s the snow has reached the top of the grid of %g m "
                  "cells, %g m up, "
                  "above which it is lost. Make this 1, or domain.cell larger",
                  sim->scene->source, label_seconds(now).text, cell, height);
    }
}

flurry_status sim_check_headroom(Sim *sim, bool has_ended, flurry_error *error) {
    const flurry_sim_info *info = &sim->info;
    const Level *level =
        info->has_snow && !sim->has_overflowed ? find_overflow(sim, has_ended) : NULL;
    if (!level) {
        return FLURRY_OK;
    }
    flurry_error cause;
    describe_overflow(sim, level, &cause);
    if (sim->settings.time.duration.given && (has_ended || !info->finished) &&
        !snow_is_painted(&sim->levels->snow)) {
        return FAIL(error, FLURRY_BAD_INPUT, "%s", cause.message);
    }
    sim->has_overflowed = true;
    notify(&sim->notifier, FLURRY_NOTICE_WARNING, "%s", cause.message);
    return FLURRY_OK;
}
