/* Writing meshes as binary PLY. */
#ifndef IO_PLY_WRITER_H
#define IO_PLY_WRITER_H

#include "base/error.h"
#include "geometry/mesh.h"

/* The mesh has normals, and positions relative to `origin`. They are written as world positions,
 * unless floats would blur those, as in map coordinates. Either way the header's "comment origin"
 * says what to add to them. */
flurry_status ply_write(const char *path, const Mesh *mesh, Vec3 origin, flurry_error *error);

#endif
