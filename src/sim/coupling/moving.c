#include "sim/coupling/moving.h"

#include "base/array.h"
#include "models/movers/serialise.h"

#include <stdlib.h>

/* A mover as a frame shows it. */
typedef struct Shown {
    flurry_mover mover;
    flurry_mesh mesh;
} Shown;

struct Moving {
    Movers movers;
    Coupling coupling;
    Shown *shown;
    const flurry_mover **listed;
};

static bool has_movers(const Scene *scene) {
    bool has = false;
    for (size_t index = 0; index < scene->entity_count; index++) {
        has = has || scene->entities[index].moves;
    }
    return has;
}

static bool enlist(Sim *sim) {
    const Scene *scene = sim->scene;
    Member *members = array_new(scene->entity_count, sizeof *members);
    for (size_t index = 0; members && index < scene->entity_count; index++) {
        const Entity *entity = &scene->entities[index];
        const Part *part = &sim->solids.parts[index];
        members[index] = (Member){entity, grid_place(&sim->plan.shape, &entity->to_world),
                                  part->first_moving, part->moving_count};
    }
    const Transform from_world = grid_from_world(&sim->plan.shape);
    const bool done = members && movers_assemble(&sim->moving->movers, members, scene->entity_count,
                                                 &sim->solids.moving, &from_world);
    free(members);
    return done;
}

static bool list_for_frames(Moving *moving) {
    const Movers *movers = &moving->movers;
    free(moving->shown);
    free((void *)moving->listed);
    moving->shown = array_new(movers->count, sizeof *moving->shown);
    moving->listed = array_new(movers->count, sizeof(flurry_mover *));
    for (size_t index = 0; moving->shown && moving->listed && index < movers->count; index++) {
        Shown *shown = &moving->shown[index];
        *shown = (Shown){{.name = movers->at[index].name, .mesh = &shown->mesh},
                         mesh_view(&movers->at[index].mesh)};
        moving->listed[index] = &shown->mover;
    }
    return moving->shown && moving->listed;
}

static bool begin(Sim *sim) {
    sim->moving = calloc(1, sizeof *sim->moving);
    if (sim->moving) {
        sim->moving->movers.ground =
            (Ground){&sim->plan.shape, &sim->settings.domain.boundaries, &sim->voxels};
        sim->moving->coupling =
            (Coupling){.grid = &sim->grid,
                       .wind = &sim->wind,
                       .snowpack = sim->info.has_snow ? &sim->snow.snowpack : NULL};
    }
    return sim->moving != NULL;
}

flurry_status moving_follow_scene(Sim *sim, flurry_error *error) {
    if (!sim->moving && has_movers(sim->scene) && !begin(sim)) {
        return FAIL_MEMORY(error);
    }
    Moving *moving = sim->moving;
    const bool done =
        !moving ||
        (enlist(sim) && movers_take_solids(&moving->movers, sim->solids.mesh) &&
         coupling_take_movers(&moving->coupling, &moving->movers) && list_for_frames(moving));
    return done ? FLURRY_OK : FAIL_MEMORY(error);
}

void moving_serialise(Sim *sim, Archive *archive) {
    if (!sim->moving && archive_count(archive, "movers") > 0 && !begin(sim)) {
        archive_fail(archive, FLURRY_NO_RESOURCES, "out of memory");
    }
    if (sim->moving) {
        movers_serialise(&sim->moving->movers, &sim->moving->coupling, archive);
    }
}

void moving_free(Sim *sim) {
    if (sim->moving) {
        movers_free(&sim->moving->movers);
        free(sim->moving->shown);
        free((void *)sim->moving->listed);
        free(sim->moving);
    }
}

static Interval interval_of(const Sim *sim, double seconds) {
    return (Interval){seconds, sim->info.storm_seconds, sim->info.acceleration};
}

double moving_longest_step(Sim *sim, double longest) {
    return sim->moving ? movers_plan_step(&sim->moving->movers, interval_of(sim, longest))
                       : longest;
}

flurry_status moving_advance(Sim *sim, double seconds, flurry_error *error) {
    return !sim->moving || movers_advance(&sim->moving->movers, interval_of(sim, seconds))
               ? FLURRY_OK
               : FAIL_MEMORY(error);
}

void moving_push_air(Sim *sim, double seconds) {
    if (sim->moving) {
        coupling_push_air(&sim->moving->coupling, &sim->moving->movers, seconds);
    }
}

void moving_push_snow(Sim *sim, double seconds) {
    if (sim->moving) {
        coupling_push_snow(&sim->moving->coupling, &sim->moving->movers, seconds,
                           (uint32_t)(sim->settings.seed + sim->info.steps),
                           open_sides_of(&sim->settings.domain.boundaries));
    }
}

void moving_sample(Sim *sim) {
    if (sim->moving) {
        coupling_sample(&sim->moving->coupling, &sim->moving->movers);
    }
}

double moving_skip_time(Sim *sim, double until) {
    const double now = sim->info.storm_seconds;
    return sim->moving && until > now ? movers_skip_time(&sim->moving->movers, now, until) : until;
}

static const Mover *carrier_of(const Sim *sim, const Entity *entity) {
    return entity->moves && entity->enabled
               ? sim->moving->movers.carriers[entity - sim->scene->entities]
               : NULL;
}

Transform moving_placed(const Sim *sim, const Entity *entity) {
    const Mover *carrier = carrier_of(sim, entity);
    const Transform at_rest = grid_place(&sim->plan.shape, &entity->to_world);
    return carrier ? transform_compose(&carrier->shift, &at_rest) : at_rest;
}

Transform moving_to_world(const Sim *sim, const Entity *entity) {
    if (!carrier_of(sim, entity)) {
        return entity->to_world;
    }
    const Transform to_world = grid_to_world(&sim->plan.shape);
    const Transform placed = moving_placed(sim, entity);
    return transform_compose(&to_world, &placed);
}

Vec3 moving_velocity(const Sim *sim, const Entity *entity) {
    const Mover *carrier = carrier_of(sim, entity);
    Vec3 velocity = vec3(0, 0, 0);
    if (carrier && entity->body.present) {
        velocity = carrier->body.velocity;
    } else if (carrier && sim->info.steps > 0) {
        const Transform field = mover_velocity(carrier, sim->info.step_length);
        velocity = transform_point(&field, moving_placed(sim, entity).offset);
    }
    const Transform to_world = grid_to_world(&sim->plan.shape);
    return transform_direction(&to_world, velocity);
}

double moving_cast_ray(const Sim *sim, Vec3 origin, Vec3 direction, double near, double far) {
    for (size_t index = 0; sim->moving && index < sim->moving->movers.count; index++) {
        const Mover *mover = &sim->moving->movers.at[index];
        const Transform back = transform_invert(&mover->shift);
        far = mesh_cast_ray(&mover->mesh, transform_point(&back, origin),
                            transform_direction(&back, direction), near, far);
    }
    return far;
}

void display_movers(Sim *sim) {
    const Moving *moving = sim->moving;
    if (!moving) {
        return;
    }
    for (size_t index = 0; index < moving->movers.count; index++) {
        const Transform *shift = &moving->movers.at[index].shift;
        float(*shown)[3] = moving->shown[index].mover.shift;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            vec3_to_floats(shift->columns[axis], shown[axis]);
        }
        vec3_to_floats(shift->offset, shown[AXIS_COUNT]);
    }
    flurry_frame *frame = &sim->display.frame;
    frame->movers = moving->listed;
    frame->mover_count = moving->movers.count;
    frame->movers_revision = moving->movers.revision;
}
