/* Putting the solids onto the grid. */
#ifndef SIM_SITE_H
#define SIM_SITE_H

#include "geometry/voxels.h"
#include "sim/plan.h"

/* Voxelises, and refuses solids that leave the wind no room or no way out. */
flurry_status site_voxelise(Voxels *voxels, const Scene *scene, const Plan *plan,
                            const Mesh *solids, flurry_error *error);

/* Gives the grid its open fractions. */
void site_open_grid(const Voxels *voxels, Grid *grid);

/* The GROUND_ bits of every cell, for the snow. The caller frees them; NULL without memory. */
uint16_t *site_ground(const Voxels *voxels);

#endif
