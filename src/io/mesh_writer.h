/* Writing meshes: binary PLY and STL, OBJ, and glTF. */
#ifndef IO_MESH_WRITER_H
#define IO_MESH_WRITER_H

#include "base/error.h"
#include "geometry/mesh.h"

/* What is to be added to the positions in the file to get world positions: zero, unless floats
 * would blur those, as in map coordinates. */
Vec3 mesh_stated_origin(const Transform *to_world);

/* The mesh has normals, and `to_world` only turns and moves it. The path ends in .ply, .stl, .obj,
 * .gltf or .glb. Each file states its origin, and glTF has y up, as that format demands. */
flurry_status mesh_write(const char *path, const Mesh *mesh, const Transform *to_world,
                         flurry_error *error);

#endif
