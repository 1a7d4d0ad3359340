#include "sim/level/moving.h"

#include "base/array.h"
#include "models/movers/serialise.h"

#include <stdlib.h>

static bool assemble(Level *level) {
    const EntityList entities = level->entities;
    Member *members = array_new(entities.count, sizeof *members);
    for (size_t index = 0; members && index < entities.count; index++) {
        const Entity *entity = &entities.at[index];
        const Part *part = &level->solids.parts[index];
        members[index] = (Member){entity, grid_place(&level->plan.shape, &entity->to_world),
                                  part->first_moving, part->moving_count};
    }
    const Transform from_world = grid_from_world(&level->plan.shape);
    const bool done = members && movers_assemble(&level->movers, members, entities.count,
                                                 &level->solids.moving, &from_world);
    free(members);
    return done;
}

static void begin(Level *level) {
    if (!level->has_movers) {
        level->has_movers = true;
        level->movers.ground = (Ground){
            &level->plan.shape, &level->context.settings->domain.boundaries, &level->voxels};
        level->coupling = (Coupling){.grid = &level->grid,
                                     .wind = &level->wind,
                                     .snowpack = level->has_snow ? &level->snow.snowpack : NULL};
    }
}

flurry_status moving_follow_entities(Level *level, flurry_error *error) {
    for (size_t index = 0; index < level->entities.count; index++) {
        if (level->entities.at[index].moves) {
            begin(level);
        }
    }
    const bool done = !level->has_movers ||
                      (assemble(level) && movers_take_solids(&level->movers, level->solids.mesh) &&
                       coupling_take_movers(&level->coupling, &level->movers));
    return done ? FLURRY_OK : FAIL_MEMORY(error);
}

void moving_serialise(Level *level, Archive *archive) {
    if (archive_count(archive, "movers") > 0) {
        begin(level);
    }
    if (level->has_movers) {
        movers_serialise(&level->movers, archive);
        coupling_serialise(&level->coupling, &level->movers, archive);
    }
}

Transform moving_placed(const Level *level, const char *mover, const Transform *to_world) {
    const Mover *carrier = mover_named(&level->movers, mover);
    const Transform at_rest = grid_place(&level->plan.shape, to_world);
    return carrier ? transform_compose(&carrier->shift, &at_rest) : at_rest;
}

Transform moving_to_world(const Level *level, const char *mover, const Transform *to_world) {
    const Transform from_grid = grid_to_world(&level->plan.shape);
    const Transform placed = moving_placed(level, mover, to_world);
    return mover ? transform_compose(&from_grid, &placed) : *to_world;
}

Vec3 moving_velocity(const Level *level, const Entity *entity) {
    const Mover *carrier = mover_named(&level->movers, entity_mover(entity));
    const flurry_sim_info *info = level->context.info;
    Vec3 velocity = vec3(0, 0, 0);
    if (carrier && entity->body.present) {
        velocity = carrier->body.velocity;
    } else if (carrier && info->steps > 0) {
        const Transform field = mover_velocity(carrier, info->step_length);
        velocity =
            transform_point(&field, moving_placed(level, carrier->name, &entity->to_world).offset);
    }
    const Transform to_world = grid_to_world(&level->plan.shape);
    return transform_direction(&to_world, velocity);
}

double moving_cast_ray(const Level *level, Vec3 origin, Vec3 direction, double near, double far) {
    for (size_t index = 0; index < level->movers.count; index++) {
        const Mover *mover = &level->movers.at[index];
        const Transform back = transform_invert(&mover->shift);
        far = mesh_cast_ray(&mover->mesh, transform_point(&back, origin),
                            transform_direction(&back, direction), near, far);
    }
    return far;
}
