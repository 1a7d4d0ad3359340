/* Walls hung from a mesh's edges, which keep the air from getting under it. */
#ifndef GEOMETRY_SKIRTS_H
#define GEOMETRY_SKIRTS_H

#include "geometry/mesh.h"

/* From the level edges at height `top`, among the triangles from `first` on, down to `bottom`. */
void skirt_add_footing(Mesh *mesh, size_t first, double top, double bottom);

/* Whether a mesh is a sheet of ground, with whatever stands on it: wide, convex in plan, and with
 * no walls under its rim. */
bool mesh_is_ground(const Mesh *mesh);

/* From such a sheet's edges down to its lowest point. */
void skirt_add_rim(Mesh *mesh);

#endif
