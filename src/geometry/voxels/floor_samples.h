/* Where the lattice has floors. */
#ifndef GEOMETRY_VOXELS_FLOOR_SAMPLES_H
#define GEOMETRY_VOXELS_FLOOR_SAMPLES_H

#include "geometry/voxels/lattice.h"
#include "geometry/voxels/voxels.h"

/* One sample of the whole lattice, by its coordinates in links. */
typedef struct Sample {
    bool is_air;
    bool has_floor; /* it is air, and the first above a surface */
    double floor;   /* that surface's height, in links from the bottom of the domain */
} Sample;

Sample floors_sample(const Voxels *voxels, const Lattice *lattice, int x, int y, int z);

#endif
