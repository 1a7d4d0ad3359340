/* Dye and heat, carried by the wind on a grid that may be finer than its own. */
#ifndef WIND_TRACERS_H
#define WIND_TRACERS_H

#include "grid/state.h"
#include "scene/settings.h"

typedef struct Tracers {
    const Grid *grid;
    const WindSettings *settings;
    int detail;           /* cells along the edge of one of the wind's */
    int size[AXIS_COUNT]; /* in 2D, 1 along y */

    /* Red, green, blue and kelvin as a float4 a cell, x fastest, with no ghosts. NULL until there
     * has been any dye or heat. */
    Buffer *values;
    Buffer *spares[2];
    Program *program;
} Tracers;

#endif
