#include "sim/level/planar.h"

#include "geometry/silhouette.h"

#include <stdlib.h>

/* In moving air, a step may hold the ticks of this many seconds, as the wind is the dearer. */
static const double longest_batch = 1.0 / 60;

/* Of a tick: rounding must not put one off until the next step. */
static const double punctuality = 1e-3;

flurry_status planar_start(Level *level, flurry_error *error) {
    const PlaneModel *model = level->plan.plane_model;
    if (!model) {
        return FLURRY_OK;
    }
    Planar *planar = &level->planar;
    *planar = (Planar){model, device_host_memory(level->context.device, model->bytes),
                       .plane = {level->plan.plane, &level->grid, level->context.settings,
                                 level->context.features, .info = level->context.info}};
    TRY(device_check(level->context.device, error));
    const int size[] = {level->plan.plane.width, 1, level->plan.plane.height};
    planar->plane.layout = layout_make(2, size, level->plan.shape.periodic, 0, 0);
    planar->plane.fields = (FieldSet){NULL, planar->self, &level->grid, level->context.settings,
                                      .fine = &planar->plane.layout};
    level->fields[FIELDS_OF_PLANE] = &planar->plane.fields;
    planar->plane.air_moves = !planar_spares_wind(level);
    model->init(planar->self, &planar->plane);
    TRY(planar_follow_solids(level, error));
    for (size_t index = 0; index < level->entities.count; index++) {
        planar_place(level, &level->entities.at[index]);
    }
    return device_check(level->context.device, error);
}

flurry_status planar_follow_solids(Level *level, flurry_error *error) {
    Planar *planar = &level->planar;
    if (!planar->model) {
        return FLURRY_OK;
    }
    TRY(device_check(level->context.device, error));
    const PlaneShape *shape = &planar->plane.shape;
    const Screen screen = {shape->width, shape->height, shape->cell, level->plan.shape.cell / 2};
    const Mesh mesh = solids_without_boards(&level->solids);
    uint8_t *solid = silhouette_make(&screen, &mesh);
    if (!solid) {
        return FAIL_MEMORY(error);
    }
    planar->model->set_solids(planar->self, solid);
    free(solid);
    return device_check(level->context.device, error);
}

/* The plane of the model is y = 0 there. */
void planar_place(Level *level, const Entity *entity) {
    Planar *planar = &level->planar;
    if (planar->model && planar->model->place) {
        const double scale = 1 / planar->plane.shape.cell;
        const Transform in_cells =
            transform_from_pose(vec3(0, -planar->plane.shape.detail / 2.0, 0), vec3(0, 0, 0),
                                vec3(scale, scale, scale));
        const Transform placed = grid_place(&level->plan.shape, &entity->to_world);
        const Transform to_cells = transform_compose(&in_cells, &placed);
        planar->model->place(planar->self, entity, &to_cells);
    }
}

flurry_status planar_adopt(Level *level, const Settings *next, flurry_error *error) {
    Planar *planar = &level->planar;
    return planar->model && planar->model->adopt ? planar->model->adopt(planar->self, next, error)
                                                 : FLURRY_OK;
}

void planar_splat(Level *level, const flurry_splat *splat) {
    Planar *planar = &level->planar;
    if (planar->model) {
        const PlaneShape *shape = &planar->plane.shape;
        const Vec3 centre = vec3_scale(
            grid_to_cells(&level->plan.shape, vec3(XYZ(splat->position))), shape->detail);
        planar->model->splat(planar->self,
                             (PlaneSpot){centre.x, centre.z, splat->radius / shape->cell}, splat);
    }
}

bool planar_spares_wind(const Level *level) {
    const StepControl *step_control = &level->wind.step_control;
    return level->planar.model && step_control->steps == 0 && step_control->speed == 0 &&
           step_control->pushed == 0 && boundary_fastest_speed(&level->wind.conditions) == 0 &&
           !level->tracers.values && !level->has_snow && !level->has_movers;
}

static double rate_of(const Level *level) {
    return plane_keys(level->planar.model, level->context.settings)->rate;
}

double planar_longest_step(const Level *level) {
    if (!level->planar.model) {
        return INFINITY;
    }
    return fmax(1 / rate_of(level), planar_spares_wind(level) ? 0 : longest_batch);
}

/* Before a dam the pressure would grow until it broke the flux scheme, which carries it over. So
 * the hold on the air is limited, to about twice what stops the fastest wind within a cell. */
void planar_stop_air(Level *level, double seconds) {
    if (level->planar.model && level->planar.model->stop_air) {
        const double longest = wind_longest_step(&level->wind);
        const double most = 1.5 * level->plan.shape.cell * seconds / (longest * longest);
        level->planar.model->stop_air(
            level->planar.self,
            level->context.settings->wind.advection == ADVECTION_FLUX ? most : INFINITY);
        wind_note_forcing(&level->wind, 0);
    }
}

void planar_step(Level *level, double seconds) {
    Planar *planar = &level->planar;
    if (!planar->model) {
        return;
    }
    planar->plane.air_moves = !planar_spares_wind(level);
    planar->owed += seconds * rate_of(level);
    while (planar->owed > 1 - punctuality) {
        planar->model->tick(planar->self);
        planar->plane.ticks++;
        planar->owed = planar->owed < 1 + punctuality ? 0 : planar->owed - 1;
    }
    if (!planar->plane.air_moves) {
        device_throttle(level->context.device);
    }
}

size_t planar_tally(Level *level, Tally tallies[MOST_TALLIES]) {
    return level->planar.model ? level->planar.model->tally(level->planar.self, tallies) : 0;
}
