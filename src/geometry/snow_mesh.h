/* The surface of the snow that lies on the floors. */
#ifndef GEOMETRY_SNOW_MESH_H
#define GEOMETRY_SNOW_MESH_H

#include "geometry/marching_cubes.h"
#include "geometry/voxels/voxels.h"

/* Start from {0}. */
typedef struct SnowMesh {
    float *depths;   /* on each floor, in cells. Where that is 0 there is no triangle. */
    Contour contour; /* in metres from the lowest corner */
    Run *bands;      /* the levels that are inside for each floor; level n is at n / 2 cells */
    int *knees;   /* at a rim, the levels from here up make the top edge, and the rest the foot */
    bool is_made; /* for the present floors */
} SnowMesh;

/* Makes room for so many floors, which are bare. The mesh stays. False if memory runs out, which
 * leaves it as it was. */
bool snow_mesh_fit(SnowMesh *snow, size_t floor_count);
void snow_mesh_free(SnowMesh *snow);

/* Makes the mesh for its depths. `earlier` is another mesh on the same floors, or NULL. If that
 * has been made, its mesh is taken over wherever the snow is the same.
 *
 * Contouring the amounts would hide any snow thinner than half a cell. Instead, marching cubes
 * sees the nodes from the top of each column's snow down into the solid, far enough to meet its
 * neighbours'. Each vertex is then put where the distance to the top, the floor or the rim is 0. */
void snow_mesh_make(SnowMesh *snow, const Voxels *voxels, const SnowMesh *earlier);

#endif
