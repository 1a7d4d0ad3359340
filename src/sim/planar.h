/* A world's plane model, if it has one: how it is planned, started, stepped and shown. Without one,
 * these do nothing. */
#ifndef SIM_PLANAR_H
#define SIM_PLANAR_H

#include "frame/display_buffer.h"
#include "models/plane_model.h"
#include "sim/plan.h"

typedef struct Planar {
    const PlaneModel *model; /* NULL if the world has none */
    void *self;
    Plane plane;
    double owed; /* the part of a tick that has passed since the last */
    DisplayBuffer picture;
} Planar;

/* Finds the scene's model for the plan, and refuses one in 3D, or two. */
flurry_status planar_choose(const Scene *scene, Plan *plan, flurry_error *error);

flurry_status planar_start(flurry_sim *sim, flurry_error *error);
flurry_status planar_follow_solids(flurry_sim *sim, flurry_error *error);
void planar_place(flurry_sim *sim, const Entity *entity);
flurry_status planar_adopt(flurry_sim *sim, const Settings *next, flurry_error *error);
void planar_splat(flurry_sim *sim, const flurry_splat *splat);

/* Whether the wind need take no step, as nothing has ever moved the air. */
bool planar_spares_wind(const flurry_sim *sim);

/* In wind seconds; infinite without a model. */
double planar_longest_step(const flurry_sim *sim);
void planar_stop_air(flurry_sim *sim, double seconds);
void planar_step(flurry_sim *sim, double seconds);

void planar_list_state(const flurry_sim *sim, FieldList *fields);

/* Returns how many. It waits for the device. */
size_t planar_tally(flurry_sim *sim, Tally tallies[MOST_TALLIES]);

/* Fills in the frame's picture. */
void planar_display(flurry_sim *sim, bool exact);

#endif
