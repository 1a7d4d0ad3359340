/* Incompressible wind on the grid. docs/physics.md gives the method. */
#ifndef MODELS_WIND_WIND_H
#define MODELS_WIND_WIND_H

#include "models/wind/state.h"

/* Device memory that wind_init takes. */
double wind_bytes(const Layout *layout, Split split, const Settings *settings);

/* Starts from the initial flow, turned round the solids. The grid's open fractions must be set, and
 * all that is passed must stay where it is. `parent` is for nested sides, and else NULL. */
void wind_init(Wind *wind, Grid *grid, const Settings *settings, const Panels *fences,
               const Wind *parent);

/* After a change to the speed or the bearing in its settings. */
void wind_follow_settings(Wind *wind, const BoundarySettings *boundaries);

/* Adds a Gaussian blob of velocity. The centre and the radius are in cells. */
void wind_push(Wind *wind, Vec3 centre, double radius, Vec3 velocity);

/* Call before asking for a step's length. If that has been requested, it turns the flow round what
 * is there now, and waits for the device to measure it. */
void wind_reproject(Wind *wind);

/* The same, at once, for a flow that has changed among openings that have not. */
void wind_remove_divergence(Wind *wind);

/* Goes back to the undisturbed wind, once the boundary conditions are up to date. */
void wind_restart(Wind *wind);

/* Sets one of its fields, or an array like them, to a weighted sum of itself and another. With NULL
 * it does nothing. */
void wind_blend(Wind *wind, Buffer *field, double own_weight, const Buffer *other, double weight);

double wind_longest_step(const Wind *wind);

/* A step is advection and then projection, which ends it: false if the flow has blown up. Between
 * the two, velocities may be forced; note that, with the m/s by which it may speed the air up. */
void wind_begin_step(Wind *wind, double seconds);
void wind_note_forcing(Wind *wind, double speed);
bool wind_end_step(Wind *wind, double seconds);

/* Where it did so first, in cells; false if that was everywhere at once. It waits for the device.
 */
bool wind_find_fault(const Wind *wind, Vec3 *place);

/* Whether the last step has left the flow finite. It waits for the device. */
bool wind_is_sound(const Wind *wind);

/* The largest |div u| dt now. It waits for the device. */
double wind_divergence(Wind *wind);

#endif
