/* Suspension: blown snow that the air carries, as a scalar in every cell. */
#ifndef MODELS_SNOW_SUSPENSION_H
#define MODELS_SNOW_SUSPENSION_H

#include "models/snow/saltation.h"

typedef struct Suspension {
    const Saltation *saltation;
    Program *program;
    Buffer *loads;          /* units of FULL_VOXEL */
    Buffer *concentrations; /* kg/m3, in the last step */
    Buffer *roles;          /* AIR_ bits */
    bool is_running;
} Suspension;

/* In m/s: that of blown snow which is no longer fresh, in SnowPappus. */
#define SETTLING_SPEED 0.8

/* The arguments of AIRFLOW in kernels/models/snow/scalar.cl. */
#define AIRFLOW(grid, air, suspension, settling)                                \
    XYZ((grid)->velocity), XYZ((grid)->open), (air)->viscosity, (air)->lateral, \
        (suspension)->roles, (settling)

/* Compiles kernels that use those. */
Program *suspension_program(const Grid *grid, const Settings *settings, const char *file);

/* For fields that have been allocated. */
void suspension_init(Suspension *suspension, const Saltation *saltation);

/* After a finer grid has been laid over this one. */
void suspension_follow_covers(const Suspension *suspension);

/* Between the two halves of saltation's step. */
void suspension_step(Suspension *suspension, const Airflow *air,
                     const TransportParameters *parameters);

/* Lays all of it down, which takes effect with the next snowpack_update. */
void suspension_stop(Suspension *suspension);

#endif
