/* The wall function: friction by the log law, on whatever closes the grid's faces: ground, solids
 * and snow. */
#ifndef MODELS_WIND_WALL_FUNCTION_H
#define MODELS_WIND_WALL_FUNCTION_H

#include "models/wind/pressure/projection.h"

typedef struct WallFunction {
    const Projection *projection;
    const WindSettings *settings;
    Program *distance_program;
    Program *program;
    Buffer *table;     /* a WallTable */
    Buffer *distances; /* DISTANCE_ bytes */
    Buffer *band;      /* these two: see kernels/models/wind/band.cl */
    Buffer *tilts[2];
} WallFunction;

/* The scratch array in which wall_function_apply leaves the stress over density, where the distance
 * is neither NO_AIR nor FAR. */
enum { WALL_STRESS = SCRATCH_COUNT - 1 };

/* wall_function_find_distances must follow. */
void wall_function_init(WallFunction *wall, const Projection *projection,
                        const WindSettings *settings);

/* After a change to the grid's open fractions, once the projection has followed it. */
void wall_function_find_distances(const WallFunction *wall);

/* Slows the air along the walls. It leaves that air's velocity on the closed faces behind them, for
 * advection to use and then to clear. `energy` is k, or NULL. Unless `forces` is NULL too, the air
 * is left alone, and they get h times its acceleration instead. */
void wall_function_apply(const WallFunction *wall, Buffer *energy, Buffer *const *forces,
                         double seconds);

#endif
