/* What each side of the domain does with the wind that arrives. */
#ifndef MODELS_WIND_BOUNDARY_CONDITIONS_H
#define MODELS_WIND_BOUNDARY_CONDITIONS_H

#include "models/wind/inflow.h"

typedef struct Sides {
    const Grid *grid;
    const Inflow *inflow;
    Program *program;
    SidePair pairs[AXIS_COUNT];
    double fastest_wall; /* |u| + |v| + |w| */
    bool has_outlet;
    int open_sides;
} Sides;

/* The kind that a side takes for this wind. */
int side_kind(const GridShape *shape, const BoundarySettings *boundaries, const WindSettings *wind,
              int axis, int end);

void sides_init(Sides *sides, const Inflow *inflow, const BoundarySettings *boundaries);

/* After a change to the wind's settings. */
void sides_update(Sides *sides, const BoundarySettings *boundaries);

/* Looks up what arrives: on all sides, after the ground or the wind has changed; or only at inlets,
 * after the eddies have moved. */
void sides_receive(const Sides *sides, bool only_inlets);

/* The largest |u| + |v| + |w| that any side imposes now, eddies apart. */
double sides_fastest(const Sides *sides);

/* Sets a velocity on every side, and in 0, 1 or 2 layers of ghosts beyond it. Between steps the
 * grid's velocity has one. */
void sides_fill(const Sides *sides, Buffer *const velocity[AXIS_COUNT], int layers);

/* The same for a stage of advection, which looks no further across a seam than across a side. */
void sides_fill_stage(const Sides *sides, Buffer *const velocity[AXIS_COUNT], int layers);

/* Fills one layer of ghosts. The viscosity is over h. */
void sides_fill_turbulence(const Sides *sides, Buffer *energy, Buffer *dissipation,
                           Buffer *viscosity);

/* The open fractions of the faces that pressure may move air through. */
void sides_find_conductance(const Sides *sides, Buffer *const conductance[AXIS_COUNT]);

#endif
