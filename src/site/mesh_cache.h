/* The model files of a scene, each read once however many entities show it. */
#ifndef SITE_MESH_CACHE_H
#define SITE_MESH_CACHE_H

#include "base/notifier.h"
#include "geometry/mesh.h"
#include "scene/settings.h"

typedef struct Prop {
    MeshComponent component;
    Mesh mesh;        /* upright and in metres, from the anchor */
    Vec3 anchor;      /* in the entity's frame */
    Vec3 size;        /* of its bounds */
    bool is_ground;   /* as mesh_is_ground says */
    bool has_site;    /* an IFC site's own ground is in it */
    double shut_area; /* m2 of doorways and empty windows */
} Prop;

/* Start from {0}. */
typedef struct Models {
    Prop *at;
    size_t count;
    size_t capacity;
} Models;

/* Reads an entity's model, unless that has been done. */
flurry_status models_load(Models *models, const Entity *entity, const Notifier *notifier,
                          flurry_error *error);

/* NULL if the entity has none, or it has not been read. Valid until the next load. */
const Prop *models_find(const Models *models, const Entity *entity);

/* From the prop's mesh to wherever `placed` leads from the entity's frame. */
Transform prop_frame(const Prop *prop, const Transform *placed);

void models_free(Models *models);

#endif
