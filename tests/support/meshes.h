/* Checks on meshes. */
#ifndef SUPPORT_MESHES_H
#define SUPPORT_MESHES_H

#include "geometry/mesh.h"
#include "support/test.h"

/* Every edge is used exactly once in each direction. */
void assert_closed(const Mesh *mesh);

/* Negative if it is wound inwards. */
double mesh_volume(const Mesh *mesh);

void add_quad(Mesh *mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d);

/* A box standing on `position`, turned by `rotation`. */
void add_box(Mesh *mesh, Vec3 position, Vec3 rotation, Vec3 size);

#endif
