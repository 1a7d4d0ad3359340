/* Fence entities, as panels for the wind and as triangles for the eye. */
#ifndef SITE_FENCE_MESH_H
#define SITE_FENCE_MESH_H

#include "geometry/mesh.h"
#include "geometry/panels.h"
#include "scene/settings.h"

/* A fence that is hardly open at all is a thin solid wall, and goes into `solids`. Any other adds
 * its `panels`, and `boards` that only show it. */
void fence_mesh_add(const FenceComponent *fence, const Transform *placed, Mesh *solids,
                    Panels *panels, Mesh *boards);

/* No fewer than that adds. */
size_t fence_mesh_count_triangles(const FenceComponent *fence, const Transform *placed);

#endif
