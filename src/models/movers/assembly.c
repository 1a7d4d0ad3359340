#include "base/array.h"
#include "models/movers/movers.h"

#include <stdlib.h>
#include <string.h>

static bool leads(const Entity *entity) {
    return entity->motion.present || entity->body.present;
}

static int compare_movers(const void *a, const void *b) {
    return strcmp((*(Mover *const *)a)->name, (*(Mover *const *)b)->name);
}

Mover *mover_named(const Movers *movers, const char *name) {
    const Mover *key = &(Mover){.name = (char *)name};
    Mover **found = name && movers->count
                        ? bsearch((const void *)&key, (const void *)movers->by_name, movers->count,
                                  sizeof(Mover *), compare_movers)
                        : NULL;
    return found ? *found : NULL;
}

static bool list_names(Movers *movers, const Member *members, size_t count) {
    size_t leaders = 0;
    for (size_t index = 0; index < count; index++) {
        leaders += leads(members[index].entity);
    }
    if (leaders == 0) {
        return true;
    }
    movers->at = array_new(leaders, sizeof *movers->at);
    movers->by_name = array_new(leaders, sizeof(Mover *));
    bool done = movers->at && movers->by_name;
    for (size_t index = 0; done && index < count; index++) {
        if (leads(members[index].entity)) {
            Mover *mover = movers->by_name[movers->count] = &movers->at[movers->count];
            mover->name = string_format("%s", members[index].entity->name);
            movers->count++;
            done = mover->name != NULL;
        }
    }
    if (done) {
        qsort((void *)movers->by_name, movers->count, sizeof(Mover *), compare_movers);
    }
    return done;
}

static void load(Mover *mover, const Member *member, const Mesh *moving) {
    for (size_t index = member->first_triangle;
         index < member->first_triangle + member->triangle_count; index++) {
        const uint32_t first = (uint32_t)mover->mesh.vertex_count;
        for (int corner = 0; corner < 3; corner++) {
            mesh_add_vertex(&mover->mesh, mesh_corner(moving, index, corner));
        }
        mesh_add_triangle(&mover->mesh, first, first + 1, first + 2);
        mesh_paint(&mover->mesh, moving->colours[index]);
    }
    mover->is_felt = mover->is_felt || member->triangle_count || member->entity->emitter.present;
}

static bool start(Movers *movers, Mover *mover, const Member *member, const Transform *from_world) {
    const Entity *entity = member->entity;
    mover->is_body = entity->body.present;
    mover->bounds = mover->mesh.triangle_count ? mesh_bounds(&mover->mesh, 0)
                                               : bounds_round(&member->placed.offset, 1, 0);
    mover->shift = mover->before = transform_identity();
    mover->speed = -1;
    if (mover->is_body) {
        movers->body_count++;
        mover->body = body_make(entity, &member->placed,
                                transform_direction(from_world, entity->body.velocity),
                                movers->ground.shape->dimensions == 2);
        mover->rest = mover->body.frame;
        return true;
    }
    mover->parent = mover_named(movers, entity->carried_by);
    mover->follows_ground = entity->on_ground;
    mover->rest = member->placed;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        mover->rest.columns[axis] =
            vec3_scale(mover->rest.columns[axis], 1 / entity->scale.at[axis]);
    }
    return motion_init(&mover->motion, &entity->motion, entity->scale,
                       vec3_length(vec3_subtract(mover->bounds.high, mover->bounds.low)));
}

static void carry_on(Mover *mover, const Mover *old) {
    if (!old || old->is_body != mover->is_body) {
        return;
    }
    mover->body = old->body;
    mover->motion.progress = old->motion.progress;
    mover->motion.next_departure = old->motion.next_departure;
    if (mover->mesh.triangle_count == old->mesh.triangle_count) {
        mover->lattice = old->lattice;
        mover->distances = old->distances;
        mover->speed = old->speed;
    }
}

bool movers_assemble(Movers *movers, const Member *members, size_t count, const Mesh *moving,
                     const Transform *from_world) {
    Movers old = *movers;
    *movers = (Movers){.ground = old.ground, .revision = old.revision + 1};
    bool done = list_names(movers, members, count);
    for (size_t index = 0; done && movers->count && index < count; index++) {
        Mover *carrier = mover_named(movers, entity_mover(members[index].entity));
        if (carrier) {
            load(carrier, &members[index], moving);
            done = !carrier->mesh.failed;
        }
    }
    for (size_t index = 0; done && movers->count && index < count; index++) {
        Mover *mover = mover_named(movers, members[index].entity->name);
        if (mover) {
            done = start(movers, mover, &members[index], from_world);
            carry_on(mover, mover_named(&old, mover->name));
        }
    }
    movers_free(&old);
    if (done) {
        movers_place(movers);
    }
    return done;
}

static bool rides_on_a_body(const Mover *mover) {
    return mover && (mover->is_body || rides_on_a_body(mover->parent));
}

bool movers_take_solids(Movers *movers, Mesh solids) {
    if (movers->body_count == 0) {
        return true;
    }
    bins_free(&movers->bins);
    movers->solids = solids;
    bool done = bins_make(&movers->bins, &movers->solids);
    for (Mover *mover = movers->at; done && mover < movers->at + movers->count; mover++) {
        if (mover->mesh.triangle_count && !mover->bins.mesh && !rides_on_a_body(mover)) {
            done = bins_make(&mover->bins, &mover->mesh);
        }
    }
    return done;
}

void movers_free(Movers *movers) {
    for (size_t index = 0; index < movers->count; index++) {
        Mover *mover = &movers->at[index];
        free(mover->name);
        motion_free(&mover->motion);
        mesh_free(&mover->mesh);
        bins_free(&mover->bins);
    }
    bins_free(&movers->bins);
    free(movers->contacts.at);
    free((void *)movers->by_name);
    free(movers->at);
    *movers = (Movers){0};
}
