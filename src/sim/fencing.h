/* Fence entities, as panels for the wind and as triangles for the eye. */
#ifndef SIM_FENCING_H
#define SIM_FENCING_H

#include "geometry/mesh.h"
#include "scene/settings.h"
#include "wind/fences.h"

/* A fence that is hardly open at all is a thin solid wall, and goes into `solids`. Any other adds
 * its `panels`, and `boards` that only show it. */
void fencing_add(const FenceComponent *fence, const Transform *placed, Mesh *solids, Panels *panels,
                 Mesh *boards);

/* No fewer than that adds. */
size_t fencing_count_triangles(const FenceComponent *fence, const Transform *placed);

#endif
