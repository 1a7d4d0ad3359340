/* The eddies that the grid cannot hold: their viscosity, by k-epsilon or by Smagorinsky's model,
 * and the force of their stresses. */
#ifndef MODELS_WIND_TURBULENCE_MODEL_H
#define MODELS_WIND_TURBULENCE_MODEL_H

#include "grid/state.h"
#include "models/wind/wall_function.h"

/* All {0} for laminar flow. */
typedef struct Eddies {
    Grid *grid;
    const Sides *sides;
    const WindSettings *settings;
    Program *stress_program;
    Program *model_program;
    WallLaw walls;
    Buffer *viscosity;         /* over h; 0 where there is no air */
    Buffer *force[AXIS_COUNT]; /* h times the acceleration */
    Buffer *energy;            /* rans: k */
    Buffer *dissipation;       /* rans: epsilon */
    Buffer *ground_mixing;     /* les: the viscosity over h that the ground adds */
} Eddies;

double eddies_bytes(const Layout *layout, Turbulence model);

/* Starts with the turbulence of the undisturbed wind. */
void eddies_init(Eddies *eddies, const Projection *projection, const WindSettings *settings);

/* Goes back to that turbulence. */
void eddies_restart(Eddies *eddies);

/* After a change to the grid's open fractions, or to the wind that arrives. */
void eddies_survey(const Eddies *eddies);

/* Moves the viscosity on and finds the force, once the wall law has been applied. */
void eddies_step(Eddies *eddies, double seconds);

void eddies_list_state(const Eddies *eddies, FieldList *fields);

#endif
