/* Incompressible wind on the grid. docs/physics.md gives the method. */
#ifndef MODELS_WIND_WIND_H
#define MODELS_WIND_WIND_H

#include "models/wind/fences.h"
#include "models/wind/step_control.h"
#include "models/wind/turbulence_model.h"

typedef struct Wind {
    Grid *grid;
    const WindSettings *settings;
    Program *flux_program; /* these five are made on first use */
    Program *maccormack_program;
    Program *forces_program;
    Program *no_slip_program;
    Program *veer_program;
    Buffer *clearance[AXIS_COUNT]; /* laminar flow only: see kernels/models/wind/no_slip.cl */
    Inflow inflow;
    BoundaryConditions conditions;
    Projection projection;
    TurbulenceModel turbulence;
    Fences fences;
    StepControl step_control;
    uint64_t open_revision;      /* of the grid, as the finest level has it */
    int steps_since_stale;       /* since the coarse levels fell behind it; 0 if they have not */
    int steps_since_wall_update; /* the same for the walls and the ground along the sides */
    bool needs_reprojection;
    bool has_stale_ghosts; /* the velocity has been changed since its ghosts were filled */
    double last_step;      /* s */
} Wind;

/* Device memory that wind_init takes. */
double wind_bytes(const Layout *layout, Split split, const WindSettings *settings);

/* Starts from the initial flow, turned round the solids. The grid's open fractions must be set, and
 * `wind` and `settings` must stay where they are. */
void wind_init(Wind *wind, Grid *grid, const Settings *settings, const Panels *fences);

static inline bool wind_is_turbulent(const Wind *wind) {
    return wind->settings->turbulence != TURBULENCE_NONE;
}

/* After a change to the speed or the bearing in its settings. */
void wind_follow_settings(Wind *wind, const BoundarySettings *boundaries);

/* Adds a Gaussian blob of velocity. The centre and the radius are in cells. */
void wind_push(Wind *wind, Vec3 centre, double radius, Vec3 velocity);

/* For whoever changes the grid's velocity, by at most that many m/s summed over the axes. */
static inline void wind_note_push(Wind *wind, double speed) {
    wind->step_control.pushed += speed;
    wind->has_stale_ghosts = true;
}

/* An abrupt change of the openings can multiply the speed, which no earlier reading foretells.
 * Request a reprojection when making one, and reproject before asking for a step's length: that
 * turns the flow round what is there now, and waits for the device to measure it. Without a request
 * it does nothing. */
void wind_request_reprojection(Wind *wind);
void wind_reproject(Wind *wind);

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

void wind_list_state(const Wind *wind, FieldList *fields);

#endif
