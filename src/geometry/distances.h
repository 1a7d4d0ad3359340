/* A solid as its signed distance, on a lattice of its own. */
#ifndef GEOMETRY_DISTANCES_H
#define GEOMETRY_DISTANCES_H

#include "geometry/mesh.h"

typedef struct Distances {
    int size[AXIS_COUNT];
    Vec3 origin;    /* of the first node, m */
    double spacing; /* m */
    float *at;      /* in cells, negative inside, and true only near the surface; x fastest */
} Distances;

/* For a grid with that cell, which could not see what is thinner than one: such parts are
 * thickened. If `is_flat`, only the plane through the middle of the first cell along y counts. The
 * caller frees `at`. False without memory. */
bool distances_make(Distances *distances, const Mesh *mesh, double cell, bool is_flat);

#endif
