#include "geometry/silhouette.h"
#include "models/grains/grains.h"
#include "models/slime/slime.h"
#include "sim/sim.h"

#include <stdlib.h>

static const PlaneModel *const models[] = {
    &grains_model,
    &slime_model,
    NULL,
};

enum { TEXEL_BYTES = 4 };

/* In moving air, a step may hold the ticks of this many seconds, as the wind is the dearer. */
static const double longest_batch = 1.0 / 60;

/* Of a tick: rounding must not put one off until the next step. */
static const double punctuality = 1e-3;

flurry_status planar_choose(const Scene *scene, Plan *plan, flurry_error *error) {
    for (const PlaneModel *const *model = models; *model; model++) {
        if (!plane_keys(*model, &scene->settings)->present) {
            continue;
        }
        if (scene->settings.domain.size.dimensions != 2) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s: %s: this model needs a 2D domain, but the domain is 3D; give "
                        "domain.size two numbers, a width and a height",
                        scene->source, (*model)->name);
        }
        if (plan->plane_model) {
            return FAIL(error, FLURRY_BAD_INPUT,
                        "%s: %s and %s cannot share a world; leave one of them out", scene->source,
                        plan->plane_model->name, (*model)->name);
        }
        plan->plane_model = *model;
    }
    return FLURRY_OK;
}

flurry_status planar_start(Sim *sim, flurry_error *error) {
    const PlaneModel *model = sim->plan.plane_model;
    if (!model) {
        return FLURRY_OK;
    }
    Planar *planar = &sim->planar;
    *planar = (Planar){
        model, device_host_memory(sim->device, model->bytes),
        .plane = {sim->plan.plane, &sim->grid, &sim->settings, sim->features, .info = &sim->info}};
    TRY(device_check(sim->device, error));
    sim->info.plane_model = model->name;
    sim->info.plane_cell = planar->plane.shape.cell;
    planar->plane.air_moves = !planar_spares_wind(sim);
    model->init(planar->self, &planar->plane);
    TRY(planar_follow_solids(sim, error));
    for (size_t index = 0; index < sim->scene->entity_count; index++) {
        planar_place(sim, &sim->scene->entities[index]);
    }
    return device_check(sim->device, error);
}

flurry_status planar_follow_solids(Sim *sim, flurry_error *error) {
    Planar *planar = &sim->planar;
    if (!planar->model) {
        return FLURRY_OK;
    }
    TRY(device_check(sim->device, error));
    const PlaneShape *shape = &planar->plane.shape;
    const Screen screen = {shape->width, shape->height, shape->cell, sim->info.cell / 2};
    const Mesh mesh = solids_without_boards(&sim->solids);
    uint8_t *solid = silhouette_make(&screen, &mesh);
    if (!solid) {
        return FAIL_MEMORY(error);
    }
    planar->model->set_solids(planar->self, solid);
    free(solid);
    return device_check(sim->device, error);
}

/* The plane of the model is y = 0 there. */
void planar_place(Sim *sim, const Entity *entity) {
    Planar *planar = &sim->planar;
    if (planar->model && planar->model->place) {
        const double scale = 1 / planar->plane.shape.cell;
        const Transform in_cells =
            transform_from_pose(vec3(0, -planar->plane.shape.detail / 2.0, 0), vec3(0, 0, 0),
                                vec3(scale, scale, scale));
        const Transform placed = grid_place(&sim->plan.shape, &entity->to_world);
        const Transform to_cells = transform_compose(&in_cells, &placed);
        planar->model->place(planar->self, entity, &to_cells);
    }
}

flurry_status planar_adopt(Sim *sim, const Settings *next, flurry_error *error) {
    Planar *planar = &sim->planar;
    return planar->model && planar->model->adopt ? planar->model->adopt(planar->self, next, error)
                                                 : FLURRY_OK;
}

void planar_splat(Sim *sim, const flurry_splat *splat) {
    Planar *planar = &sim->planar;
    if (planar->model) {
        const PlaneShape *shape = &planar->plane.shape;
        const Vec3 centre =
            vec3_scale(grid_to_cells(&sim->plan.shape, vec3(XYZ(splat->position))), shape->detail);
        planar->model->splat(planar->self,
                             (PlaneSpot){centre.x, centre.z, splat->radius / shape->cell}, splat);
    }
}

bool planar_spares_wind(const Sim *sim) {
    const StepControl *step_control = &sim->wind.step_control;
    return sim->planar.model && step_control->steps == 0 && step_control->speed == 0 &&
           step_control->pushed == 0 && boundary_fastest_speed(&sim->wind.conditions) == 0 &&
           !sim->tracers.values && !sim->info.has_snow && !sim->moving;
}

static double rate_of(const Sim *sim) {
    return plane_keys(sim->planar.model, &sim->settings)->rate;
}

double planar_longest_step(const Sim *sim) {
    if (!sim->planar.model) {
        return INFINITY;
    }
    return fmax(1 / rate_of(sim), planar_spares_wind(sim) ? 0 : longest_batch);
}

/* Before a dam the pressure would grow until it broke the flux scheme, which carries it over. So
 * the hold on the air is limited, to about twice what stops the fastest wind within a cell. */
void planar_stop_air(Sim *sim, double seconds) {
    if (sim->planar.model && sim->planar.model->stop_air) {
        const double longest = wind_longest_step(&sim->wind);
        const double most = 1.5 * sim->info.cell * seconds / (longest * longest);
        sim->planar.model->stop_air(
            sim->planar.self, sim->settings.wind.advection == ADVECTION_FLUX ? most : INFINITY);
        wind_note_forcing(&sim->wind, 0);
    }
}

void planar_step(Sim *sim, double seconds) {
    Planar *planar = &sim->planar;
    if (!planar->model) {
        return;
    }
    planar->plane.air_moves = !planar_spares_wind(sim);
    planar->owed += seconds * rate_of(sim);
    while (planar->owed > 1 - punctuality) {
        planar->model->tick(planar->self);
        planar->plane.ticks++;
        planar->owed = planar->owed < 1 + punctuality ? 0 : planar->owed - 1;
    }
    if (!planar->plane.air_moves) {
        device_throttle(sim->device);
    }
}

void planar_list_state(const Sim *sim, FieldList *fields) {
    if (sim->planar.model) {
        sim->planar.model->list_state(sim->planar.self, fields);
    }
}

size_t planar_tally(Sim *sim, Tally tallies[MOST_TALLIES]) {
    return sim->planar.model ? sim->planar.model->tally(sim->planar.self, tallies) : 0;
}

void planar_display(Sim *sim, bool exact) {
    Planar *planar = &sim->planar;
    if (!planar->model) {
        return;
    }
    const PlaneShape *shape = &planar->plane.shape;
    DisplayBuffer *shown_buffer = &planar->picture;
    display_buffer_update(shown_buffer, sim->device, plane_cells(shape) * TEXEL_BYTES,
                          exact || !display_buffer_is_ready(shown_buffer), planar->model->paint,
                          planar->self);
    if (display_buffer_is_ready(shown_buffer)) {
        sim->display.frame.picture =
            (flurry_picture){shown_buffer->shown.copy, shown_buffer->shown.gl_name, shape->width,
                             shape->height, planar->model->is_crisp};
    }
}
