/* Dye and heat, carried by the wind on a grid that may be finer than its own. */
#ifndef MODELS_WIND_TRACERS_H
#define MODELS_WIND_TRACERS_H

#include "models/wind/wind.h"

enum { TRACER_BYTES = 4 * sizeof(float) };

typedef struct Tracers {
    const Grid *grid;
    Wind *wind;
    const WindSettings *settings;
    int detail;           /* cells along the edge of one of the wind's */
    int size[AXIS_COUNT]; /* of the domain; in 2D, 1 along y */
    Layout layout;        /* the block's own, with its halos as ghosts */

    /* Red, green, blue and kelvin as a float4 a cell, x fastest. NULL until there has been any dye
     * or heat. */
    Buffer *values;
    Buffer *spares[2];
    Program *program;
    bool has_heat;
    FieldSet fields;
} Tracers;

/* Device memory that they take once there is any dye or heat. */
double tracers_bytes(const GridShape *shape, const WindSettings *settings);

void tracers_init(Tracers *tracers, Wind *wind);

/* Makes `values`, unless it is there. */
void tracers_allocate(Tracers *tracers);

/* Adds a Gaussian blob. The centre and the radius are in the wind's cells. */
void tracers_lay(Tracers *tracers, Vec3 centre, double radius, Vec3 dye, double heat);

/* Before the wind's step, and after it. */
void tracers_lift(const Tracers *tracers, double seconds);
void tracers_move(Tracers *tracers, double seconds);

#endif
