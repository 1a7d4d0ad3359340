/* Reading solids from model files, through Assimp. */
#ifndef IO_MESH_READER_H
#define IO_MESH_READER_H

#include "base/error.h"
#include "geometry/mesh.h"

/* Whether y is up in this kind of file as it is read: so for glTF and IFC, among others. */
bool mesh_format_has_y_up(const char *path);

typedef struct ModelRequest {
    const char *path;
    const char *const *excluded; /* parts to leave out, as part_is_named takes them */
    size_t excluded_count;
    Colour plain; /* where the file gives none */
} ModelRequest;

/* In the file's own units and axes. */
typedef struct Model {
    Mesh mesh; /* relative to the anchor, so that floats lose no more than the file has */
    Vec3 anchor;
    double rounding; /* how far single precision may have moved a vertex */
    bool has_site;   /* an IFC site's own ground is among the triangles */
} Model;

/* The model's mesh is to be freed either way. */
flurry_status model_read(const ModelRequest *request, Model *model, flurry_error *error);

#endif
