/* The inflow condition: the wind profile laid over the ground, its gusts and, for large-eddy
 * simulation, its eddies. */
#ifndef MODELS_WIND_INFLOW_H
#define MODELS_WIND_INFLOW_H

#include "models/wind/nest.h"
#include "scene/settings.h"
#include "weather/wind_profile.h"

typedef struct Inflow Inflow;

/* Where a nested grid's sides and top get their wind, in place of the profile. */
typedef struct Nest {
    const Inflow *parent;  /* NULL if it is not nested */
    Buffer *const *energy; /* these two are the parent's, whose arrays change */
    Buffer *const *dissipation;
    Program *program;
    Buffer *values; /* see nest_boundary_bytes; before gusts */
} Nest;

struct Inflow {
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
    Nest nest;
};

double inflow_bytes(const Layout *layout, bool is_nested);

/* `settings` must stay where they are. */
void inflow_init(Inflow *inflow, const Grid *grid, const WindSettings *settings, uint32_t seed);

void inflow_nest(Inflow *inflow, const Inflow *parent, Buffer *const *energy,
                 Buffer *const *dissipation);

/* In m/s at the reference height: the speed that the profile was made for, and the speed now. */
double inflow_base_speed(const Inflow *inflow);
double inflow_present_speed(const Inflow *inflow);

/* After a change to the settings. It waits for the device. */
void inflow_follow_settings(Inflow *inflow);

/* These two change the wind with no wait, as they keep the profile. A turn is for 3D. */
void inflow_strengthen(Inflow *inflow, double factor);
void inflow_turn(Inflow *inflow, Vec3 direction);

/* Moves the gusts and the eddies on. */
void inflow_advance(Inflow *inflow, double seconds);

/* Measures the ground along the sides, for the next call. */
void inflow_find_ground(const Inflow *inflow);

/* Then looks up the parent's wind, if there is one. */
void inflow_sample_parent(const Inflow *inflow);

/* Lets what leaves a nested grid across a level axis take its own velocity with it. */
void inflow_follow_outflow(const Inflow *inflow, int axis);

/* Fills the inflow values of one axis at `ends`, a bit each; those in `inlets` get the eddies. */
void inflow_find_values(const Inflow *inflow, int axis, int ends, int inlets);

/* These fill the whole grid with what the undisturbed wind has: the grid's velocity on free faces,
 * k and epsilon, and the viscosity over h of the eddies within about `reach` cells of the ground.
 */
void inflow_fill_velocity(const Inflow *inflow, Buffer *const free[AXIS_COUNT]);
void inflow_fill_turbulence(const Inflow *inflow, Buffer *energy, Buffer *dissipation);
void inflow_fill_ground_mixing(const Inflow *inflow, Buffer *mixing, double reach);

#endif
