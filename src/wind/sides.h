/* The wind that arrives, and what each side of the domain does with it. */
#ifndef WIND_SIDES_H
#define WIND_SIDES_H

#include "grid/grid.h"
#include "scene/settings.h"
#include "wind/shared.h"

typedef struct Sides {
    const Grid *grid;
    Program *program;
    SidePair pairs[AXIS_COUNT];
    Vec3 direction;  /* the unit vector that the wind blows along */
    Buffer *profile; /* its speed in each layer of cells, ghosts included */
    double fastest;  /* the largest |u| + |v| + |w| that any side imposes */
    bool has_outlet;
    int open_sides;
} Sides;

/* The kind that a side takes for this wind. */
int side_kind(const GridShape *shape, const BoundarySettings *boundaries, const WindSettings *wind,
              int axis, int end);

void sides_init(Sides *sides, const Grid *grid, const BoundarySettings *boundaries,
                const WindSettings *wind);

/* After a change to the wind's settings. It waits for the device. */
void sides_update(Sides *sides, const BoundarySettings *boundaries, const WindSettings *wind);

/* Sets a velocity on every side, and in 0, 1 or 2 layers of ghosts beyond it. Between steps the
 * grid's velocity has one. */
void sides_fill(const Sides *sides, Buffer *const velocity[AXIS_COUNT], int layers);

/* The open fractions of the faces that pressure may move air through. */
void sides_find_conductance(const Sides *sides, Buffer *const conductance[AXIS_COUNT]);

/* Sets the grid's velocity to the undisturbed wind. */
void sides_blow_through(const Sides *sides, Buffer *const conductance[AXIS_COUNT]);

#endif
