/* The inflow condition: the wind profile laid over the ground, its gusts and, for large-eddy
 * simulation, its eddies. */
#ifndef MODELS_WIND_INFLOW_H
#define MODELS_WIND_INFLOW_H

#include "grid/grid.h"
#include "models/wind/shared.h"
#include "scene/settings.h"
#include "weather/wind_profile.h"

typedef struct Inflow {
    const Grid *grid;
    const WindSettings *settings;
    Program *program;
    Buffer *profile;                   /* Air; see PROFILE_ROWS */
    Buffer *inflow_values[AXIS_COUNT]; /* two for each item of range_side, before gusts */
    Buffer *edge_ground;               /* the ground's height along the domain's sides */
    InflowParameters parameters;
    Vec3 wind;         /* at the reference height, before gusts */
    double strength;   /* that speed over the one that the profile was made for */
    double top_speed;  /* of the profile */
    double fastest;    /* |u| + |v|, before gusts and eddies */
    double eddy_speed; /* m/s at which the eddies travel */
    double travelled;  /* cells */
    double gust_phase; /* in the lengths of a gust */
    double gust;       /* the factor on all speeds now, with the strength in it */
} Inflow;

double inflow_bytes(const Layout *layout);

/* `settings` must stay where they are. */
void inflow_init(Inflow *inflow, const Grid *grid, const WindSettings *settings, uint32_t seed);

/* After a change to the settings. It waits for the device. */
void inflow_follow_settings(Inflow *inflow);

/* These two change the wind with no wait, as they keep the profile. A turn is for 3D. */
void inflow_strengthen(Inflow *inflow, double factor);
void inflow_turn(Inflow *inflow, Vec3 direction);

/* Moves the gusts and the eddies on. */
void inflow_advance(Inflow *inflow, double seconds);

/* Measures the ground along the sides, for the next call. */
void inflow_find_ground(const Inflow *inflow);

/* Fills the inflow values of one axis at `ends`, a bit each; those in `inlets` get the eddies. */
void inflow_find_values(const Inflow *inflow, int axis, int ends, int inlets);

/* These fill the whole grid with what the undisturbed wind has: the grid's velocity on free faces,
 * k and epsilon, and the viscosity over h of the eddies within about `reach` cells of the ground.
 */
void inflow_fill_velocity(const Inflow *inflow, Buffer *const free[AXIS_COUNT]);
void inflow_fill_turbulence(const Inflow *inflow, Buffer *energy, Buffer *dissipation);
void inflow_fill_ground_mixing(const Inflow *inflow, Buffer *mixing, double reach);

#endif
