/* Reading solids from model files, through Assimp. */
#ifndef IO_MESH_READER_H
#define IO_MESH_READER_H

#include "base/error.h"
#include "geometry/mesh.h"

/* Whether y is up in this kind of file as it is read: so for glTF and IFC, among others. */
bool mesh_format_has_y_up(const char *path);

/* Adds the file's triangles to `mesh`, transformed, and painted `plain` where the file gives no
 * colour. */
flurry_status mesh_read(const char *path, const Transform *transform, Colour plain, Mesh *mesh,
                        flurry_error *error);

#endif
