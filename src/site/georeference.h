/* Putting models where their files say that they lie. */
#ifndef SITE_GEOREFERENCE_H
#define SITE_GEOREFERENCE_H

#include "site/mesh_cache.h"

/* Moves and turns each entity whose model has a place on a map or a true north, and its children
 * with it. It comes before grounding. The models must have been loaded. */
flurry_status georeference_apply(Entity *entities, size_t count, const MeshCache *meshes,
                                 const Terrain *terrain, OptionalNumber north, flurry_error *error);

/* Whether the file's place is taken: unless the scene gives one. */
bool georeference_places(const Entity *given, const CachedMesh *cached);

#endif
