/* What the wind keeps from step to step. */
#ifndef MODELS_WIND_STATE_H
#define MODELS_WIND_STATE_H

#include "models/field.h"
#include "models/wind/fences.h"
#include "models/wind/step_control.h"
#include "models/wind/turbulence_model.h"

typedef struct Wind {
    Grid *grid;
    const WindSettings *settings;
    Program *flux_program; /* these six are made on first use */
    Program *maccormack_program;
    Program *forces_program;
    Program *no_slip_program;
    Program *veer_program;
    Program *pseudo_time_program;
    Buffer *clearance[AXIS_COUNT]; /* laminar flow only: see kernels/models/wind/no_slip.cl */
    FieldSet fields;
    Inflow inflow;
    const struct Wind *parent; /* gives the wind at its nested sides; NULL if it has none */
    BoundaryConditions conditions;
    Projection projection;
    TurbulenceModel turbulence;
    Fences fences;
    const Panels *panels; /* that they were made of */
    StepControl step_control;
    uint64_t open_revision;      /* of the grid, as the finest level has it */
    int steps_since_stale;       /* since the coarse levels fell behind it; 0 if they have not */
    int steps_since_wall_update; /* the same for the walls and the ground along the sides */
    bool needs_reprojection;
    bool has_stale_ghosts; /* the velocity has been changed since its ghosts were filled */
    double last_step;      /* s */
} Wind;

static inline bool wind_is_turbulent(const Wind *wind) {
    return wind->settings->turbulence != TURBULENCE_NONE;
}

/* For whoever changes the grid's velocity, by at most that many m/s summed over the axes. */
static inline void wind_note_push(Wind *wind, double speed) {
    wind->step_control.pushed += speed;
    wind->has_stale_ghosts = true;
}

/* For whoever changes the openings abruptly. That can multiply the speed, which no earlier reading
 * foretells. */
static inline void wind_request_reprojection(Wind *wind) {
    wind->needs_reprojection = true;
}

#endif
