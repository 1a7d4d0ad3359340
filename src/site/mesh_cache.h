/* The model files of a scene, each read once however many entities show it. */
#ifndef SITE_MESH_CACHE_H
#define SITE_MESH_CACHE_H

#include "base/notifier.h"
#include "io/model/model.h"
#include "site/terrain.h"

typedef struct CachedMesh {
    struct json_t *keys; /* of the `mesh` that it was read for */
    bool on_ground;      /* of that entity, which shapes a town */
    Mesh mesh;           /* upright and in metres, from the anchor */
    Vec3 anchor;         /* in the entity's frame */
    Vec3 size;           /* of its bounds */
    bool is_ground;      /* as mesh_is_ground says */
    bool has_site;       /* an IFC site's own ground is in it */
    double shut_area;    /* m2 of doorways and empty windows */

    /* Where it stands, in the entity's frame: on its ground floor or its base, or else at z = 0. */
    Vec3 foot;

    /* How its file was taken. */
    FileFrame frame; /* with the unit and the axes that were used */
    Authority unit_source, up_source;
    Vec3 map_place;  /* of the entity's frame on the site's map, if the file has a place */
    double map_turn; /* degrees anticlockwise */
    TownFacts town;
    Text faults;
} CachedMesh;

/* Start from {0}. */
typedef struct MeshCache {
    CachedMesh *at;
    size_t count;
    size_t capacity;
} MeshCache;

/* Reads an entity's model, unless that has been done. A site with no terrain gets the map of the
 * first model that names one. */
flurry_status mesh_cache_load(MeshCache *meshes, const Entity *entity, Terrain *terrain,
                              const Notifier *notifier, flurry_error *error);

/* NULL if the entity has none, or it has not been read. Valid until the next load. */
const CachedMesh *mesh_cache_find(const MeshCache *meshes, const Entity *entity);

/* From the cached mesh to wherever `placed` leads from the entity's frame. */
Transform cached_mesh_frame(const CachedMesh *cached, const Transform *placed);

void mesh_cache_free(MeshCache *meshes);

#endif
