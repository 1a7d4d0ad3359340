/* Boundary conditions: what each side of the domain does with the wind that arrives. */
#ifndef MODELS_WIND_BOUNDARY_CONDITIONS_H
#define MODELS_WIND_BOUNDARY_CONDITIONS_H

#include "models/wind/inflow.h"

typedef struct BoundaryConditions {
    const Grid *grid;
    const Inflow *inflow;
    Program *program;
    SidePair pairs[AXIS_COUNT];
    double fastest_wall; /* |u| + |v| + |w| */
    bool has_outlet;
    int open_sides;
} BoundaryConditions;

/* The kind that a side takes for this wind. */
int side_kind(const GridShape *shape, const BoundarySettings *boundaries, const WindSettings *wind,
              int axis, int end);

void boundary_init(BoundaryConditions *conditions, const Inflow *inflow,
                   const BoundarySettings *boundaries);

/* After a change to the wind's settings. */
void boundary_update(BoundaryConditions *conditions, const BoundarySettings *boundaries);

/* Looks up what arrives: on all sides, after the ground or the wind has changed; or only at inlets,
 * after the eddies have moved. */
void boundary_take_inflow(const BoundaryConditions *conditions, bool only_inlets);

/* The largest |u| + |v| + |w| that any side imposes now, eddies apart. */
double boundary_fastest_speed(const BoundaryConditions *conditions);

/* Sets a velocity on every side, and in 0, 1 or 2 layers of ghosts beyond it. Between steps the
 * grid's velocity has one. With none it is the grid's own, and about to be projected. */
void boundary_fill(const BoundaryConditions *conditions, Buffer *const velocity[AXIS_COUNT],
                   int layers);

/* The same for a stage of advection, which looks no further across a block boundary than across a
 * side. */
void boundary_fill_stage(const BoundaryConditions *conditions, Buffer *const velocity[AXIS_COUNT],
                         int layers);

/* Fills one layer of ghosts. The viscosities are over h, and `lateral` may be NULL. */
void boundary_fill_turbulence(const BoundaryConditions *conditions, Buffer *energy,
                              Buffer *dissipation, Buffer *viscosity, Buffer *lateral);

/* The open fractions of the faces that pressure may move air through. */
void boundary_find_conductance(const BoundaryConditions *conditions,
                               Buffer *const conductance[AXIS_COUNT]);

/* Fills the ghosts of the pressure, or of its change, beyond the sides where it is not zero; or
 * `everywhere`, once the sides have changed. */
void boundary_extend_pressure(const BoundaryConditions *conditions, Buffer *pressure,
                              Buffer *const conductance[AXIS_COUNT], bool everywhere);

#endif
