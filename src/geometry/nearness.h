/* What of a mesh is near a place. */
#ifndef GEOMETRY_NEARNESS_H
#define GEOMETRY_NEARNESS_H

#include "geometry/mesh.h"

typedef struct Triangle {
    Vec3 corners[3];
} Triangle;

Triangle mesh_triangle(const Mesh *mesh, size_t index);
Vec3 triangle_nearest(const Triangle *triangle, Vec3 point);

/* A mesh's triangles, sorted into the upright columns that they may touch. */
typedef struct Bins {
    const Mesh *mesh;
    Bounds bounds;
    int count[2];   /* along x and y */
    size_t *firsts; /* of each column in `triangles`, and one more entry for the end */
    uint32_t *triangles;
} Bins;

/* The mesh must stay as it is. False without memory; free the bins either way. */
bool bins_make(Bins *bins, const Mesh *mesh);
void bins_free(Bins *bins);

/* Calls `visit` once for each triangle whose bounds meet these. */
typedef void TriangleVisitor(void *context, const Triangle *triangle);
void bins_visit(const Bins *bins, const Bounds *bounds, TriangleVisitor *visit, void *context);

#endif
