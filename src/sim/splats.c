#include "base/array.h"
#include "sim/coupling/moving.h"

static const double strongest_push = 1e4;

/* Less snow than this at once, in cells, is no more of a shock to the wind than snowfall is. */
static const double gentle_depth = 0.01;

/* What a step's splats did to the things in the wind's way. */
typedef struct Effects {
    double snow; /* cells of depth added and removed */
    bool walls;
} Effects;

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

static void apply(Sim *sim, const flurry_splat *splat, Effects *effects) {
    Walls *walls = &sim->drawn_walls;
    const double cell = sim->plan.shape.cell;
    const double radius = splat->radius / cell;
    const Vec3 centre = grid_to_cells(&sim->plan.shape, vec3(XYZ(splat->position)));
    const Transform from_world = grid_from_world(&sim->plan.shape);
    const Vec3 push = transform_direction(&from_world, vec3(XYZ(splat->push)));
    const Vec3 dye = vec3(XYZ(splat->dye));
    if (vec3_length(push) > 0) {
        wind_push(&sim->wind, centre, radius, push);
    }
    if (vec3_length(dye) > 0 || splat->heat != 0) {
        tracers_lay(&sim->tracers, centre, radius, dye, splat->heat);
    }
    if (splat->snow != 0 && sim->info.has_snow) {
        snow_paint(&sim->snow, centre, radius, splat->snow / cell);
        effects->snow += fabs(splat->snow) / cell;
    }
    planar_splat(sim, splat);
    if (splat->wall) {
        const Post post = {vec3_scale(centre, cell), splat->radius};
        effects->walls |= splat->wall > 0 ? walls_draw(walls, post) : walls_erase(walls, post);
    }
}

/* What an emitter gives in that time. Its push turns with the entity, and its radius scales. */
static flurry_splat splat_of(const Sim *sim, const Entity *entity, double seconds) {
    const EmitterComponent *emitter = &entity->emitter;
    const Transform to_world = moving_to_world(sim, entity);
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

flurry_status sim_apply_splats(Sim *sim, flurry_error *error) {
    Effects effects = {0};
    for (size_t index = 0; index < sim->splat_count; index++) {
        apply(sim, &sim->splats[index], &effects);
    }
    sim->splat_count = 0;

    /* This step's length depends on its pushes, so emitters give what was due for the last one. */
    for (size_t index = 0; index < sim->scene->entity_count; index++) {
        if (sim->scene->entities[index].emitter.present) {
            const flurry_splat splat =
                splat_of(sim, &sim->scene->entities[index], sim->info.step_length);
            apply(sim, &splat, &effects);
        }
    }
    if (effects.snow > gentle_depth && sim->features[FEATURE_SNOW_BLOCKS_WIND].on) {
        snowpack_settle(&sim->snow.snowpack);
        wind_request_reprojection(&sim->wind);
    }
    return effects.walls ? sim_build_walls(sim, error) : FLURRY_OK;
}
