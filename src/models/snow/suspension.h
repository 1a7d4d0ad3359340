/* Suspension: blown snow that the air carries, as a scalar in every cell. */
#ifndef MODELS_SNOW_SUSPENSION_H
#define MODELS_SNOW_SUSPENSION_H

#include "models/snow/saltation.h"

/* Where the wind keeps its eddy viscosities, over h. It swaps those arrays for others, and they are
 * NULL if its model has none. */
typedef struct Mixing {
    Buffer *const *viscosity;
    Buffer *const *lateral;
} Mixing;

typedef struct Suspension {
    const Saltation *saltation;
    Mixing mixing;
    Program *program;
    Program *sweep_program;
    Buffer *loads; /* units of FULL_VOXEL */
    Buffer *roles; /* AIR_ bits */
    bool is_running;
} Suspension;

/* In m/s: that of blown snow which is no longer fresh, in SnowPappus. */
#define SETTLING_SPEED 0.8

/* The arguments of AIRFLOW in kernels/models/snow/scalar.cl. */
#define AIRFLOW(grid, suspension, settling)                                    \
    XYZ((grid)->velocity), XYZ((grid)->open), *(suspension)->mixing.viscosity, \
        *(suspension)->mixing.lateral, (suspension)->roles, (settling)

/* Compiles kernels that use those, an item a cell. */
Program *suspension_program(const Grid *grid, const Settings *settings, const char *file);

/* For fields that have been allocated. */
void suspension_init(Suspension *suspension, const Saltation *saltation, Mixing mixing);

/* After a finer grid has been laid over this one. */
void suspension_follow_covers(const Suspension *suspension);

/* Between the two halves of saltation's step. */
void suspension_step(Suspension *suspension, const TransportParameters *parameters);

/* In kg/m3, for those of the grid's layers. It is the first scratch array. */
Buffer *const *suspension_find_concentrations(const Suspension *suspension, const Layout *layers);

/* Lays all of it down, which takes effect with the next snowpack_update. */
void suspension_stop(Suspension *suspension);

#endif
