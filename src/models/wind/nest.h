/* One-way nesting: a grid takes its flow from a coarser one. */
#ifndef MODELS_WIND_NEST_H
#define MODELS_WIND_NEST_H

#include "grid/grid.h"
#include "models/wind/shared.h"

typedef struct CoarseFlow {
    const Grid *grid;
    const Buffer *energy; /* these two are NULL without k-epsilon */
    const Buffer *dissipation;
    double gain;      /* on its speeds */
    double roughness; /* m */
} CoarseFlow;

Program *nest_program(const Grid *fine);

/* A NestedValue for each face of the whole domain's sides and top. */
size_t nest_boundary_bytes(const Layout *fine);

/* Fills those, on every rank. `edge_ground` is as an Inflow has it. */
void nest_sample_boundary(Program *program, const CoarseFlow *coarse, const Grid *fine,
                          const Buffer *edge_ground, Buffer *values);

/* Fills the free faces of a grid's velocity, and its k and epsilon. Each rank's coarse block must
 * cover its fine one. */
void nest_sample_interior(Program *program, const CoarseFlow *coarse, const Grid *fine,
                          Buffer *const free[AXIS_COUNT], Buffer *energy, Buffer *dissipation);

/* The same for the pressure, in the cells that a projection has as air. */
void nest_sample_pressure(Program *program, const CoarseFlow *coarse, const Buffer *pressure,
                          const Buffer *air, const Grid *fine, Buffer *fine_pressure,
                          const Buffer *fine_air);

/* Gives the same grid with cells twice as large the openings of a fine one. */
void nest_coarsen_openings(Program *program, const Grid *fine, const Grid *coarse);

#endif
