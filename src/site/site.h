/* A scene on its site: with its files read, its entities set on the ground and its domain fitted.
 */
#ifndef SITE_SITE_H
#define SITE_SITE_H

#include "grid/shape.h"
#include "scene/scene.h"
#include "site/mesh_cache.h"
#include "site/terrain.h"

typedef struct Site {
    const Scene *given;
    Scene scene; /* a copy, which owns only its entities and the points of those on the ground */
    Terrain terrain;
    MeshCache meshes;
    bool is_on_kept_grid; /* which is not the one that the scene would be fitted with */
} Site;

/* `scene` must outlive it. `kept` is NULL, or the grid of a checkpoint that is to be resumed. It is
 * to be freed either way. */
flurry_status site_make(Site *site, const Scene *scene, const GridShape *kept,
                        const Notifier *notifier, flurry_error *error);
void site_free(Site *site);

#endif
