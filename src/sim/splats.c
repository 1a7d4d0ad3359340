#include "base/array.h"
#include "sim/frozen_wind.h"
#include "sim/level/moving.h"
#include "sim/private.h"

static const double strongest_push = 1e4;

flurry_status sim_splat(Sim *sim, const flurry_splat *splat, flurry_error *error) {
    const bool sound = vec3_length(vec3(XYZ(splat->position))) < 1e9 &&
                       vec3_length(vec3(XYZ(splat->push))) <= strongest_push &&
                       vec3_length(vec3(XYZ(splat->dye))) + fabs(splat->heat) <= 1e6 &&
                       splat->radius >= 1e-6 && splat->radius <= 1e6 && fabs(splat->snow) <= 1e3;
    if (!sound) {
        return FAIL(
            error, FLURRY_BAD_INPUT,
            "a splat needs finite values, a radius from 1e-6 to 1e6 m, a push of at most %g "
            "m/s and at most 1000 m of snow",
            strongest_push);
    }
    if (!((unsigned)splat->material <= FLURRY_MATERIAL_EMPTY && splat->gaps >= 0 &&
          splat->gaps <= 1 && fabs(splat->food) <= 1e6)) {
        return FAIL(error, FLURRY_BAD_INPUT,
                    "a splat needs a known material, gaps from 0 to 1 and at most 1e6 of food");
    }
    if (!ARRAY_RESERVE(sim->splats, sim->splat_capacity, sim->splat_count + 1)) {
        return FAIL_MEMORY(error);
    }
    sim->splats[sim->splat_count++] = *splat;
    return FLURRY_OK;
}

/* What an emitter gives in that time. Its push turns with the entity, and its radius scales. */
static flurry_splat splat_of(const Sim *sim, EntityHandle entity, double seconds) {
    const EmitterComponent *emitter = entities_get(&sim->entities, entity, COMPONENT_EMITTER);
    const Pose *pose = entities_get(&sim->entities, entity, COMPONENT_POSE);
    const Transform to_world = moving_to_world(sim->levels, pose->mover, &pose->to_world);
    const Transform *frame = &to_world;
    const double scale = vec3_length(frame->columns[AXIS_X]);
    const Vec3 push = vec3_scale(transform_direction(frame, emitter->push), seconds / scale);
    const Vec3 dye = vec3_scale(emitter->dye, seconds);
    return (flurry_splat){.position = {XYZ(frame->offset.at)},
                          .radius = emitter->radius * scale,
                          .push = {XYZ(push.at)},
                          .snow = emitter->snow * seconds,
                          .dye = {XYZ(dye.at)},
                          .heat = emitter->heat * seconds,
                          .food = emitter->food * seconds,
                          .gaps = fmax(1 - emitter->flow * seconds, 0),
                          .material = emitter->material};
}

static void splat_on_all(Sim *sim, const flurry_splat *splat, SplatEffects effects[MOST_LEVELS]) {
    FOR_EACH_LEVEL(level, sim) {
        level_splat(level, splat, &effects[level - sim->levels]);
    }
}

flurry_status sim_apply_splats(Sim *sim, SplatEffects effects[MOST_LEVELS], flurry_error *error) {
    TRY(selection_update(&sim->emitters, &sim->entities, COMPONENT_BIT(COMPONENT_EMITTER))
            ? FLURRY_OK
            : FAIL_MEMORY(error));
    frozen_wind_review(sim);
    for (size_t index = 0; index < sim->splat_count; index++) {
        splat_on_all(sim, &sim->splats[index], effects);
    }
    sim->splat_count = 0;

    /* This step's length depends on its pushes, so emitters give what was due for the last one. */
    for (size_t index = 0; index < sim->emitters.count; index++) {
        const flurry_splat splat =
            splat_of(sim, sim->emitters.at[index].handle, sim->info.step_length);
        splat_on_all(sim, &splat, effects);
    }
    return FLURRY_OK;
}
