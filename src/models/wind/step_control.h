/* Time step control: chooses each step's length by the CFL condition, and its number of pressure
 * cycles.
 *
 * It goes by maxima that were measured a fixed number of steps earlier. So the host never waits
 * for the step in hand, and a run still repeats exactly. */
#ifndef MODELS_WIND_STEP_CONTROL_H
#define MODELS_WIND_STEP_CONTROL_H

#include "device/readback.h"
#include "grid/grid.h"
#include "scene/settings.h"

enum {
    READING_LAG = 2,  /* steps between a measurement and its use */
    CYCLE_MEMORY = 4, /* steps for which a need for cycles is remembered */
};

/* Whether all of advection's stages are upwind, so that a steady state does not depend on the step.
 * They then read two layers of ghosts. */
static inline bool wind_has_upwind_stages(const WindSettings *settings) {
    return settings->turbulence == TURBULENCE_RANS;
}

/* A step whose measurements are on their way. */
typedef struct Reading {
    Readback *readback;
    int cycles;
    double seconds;
    double pushed; /* speed that pushes added in that step */
    double scale;  /* by which the whole flow has been scaled since */
} Reading;

typedef struct StepControl {
    const GridShape *shape;
    const WindSettings *settings;
    uint64_t steps;
    Reading readings[READING_LAG];
    int needs[CYCLE_MEMORY];
    double least_speed; /* what the sides impose */
    double speed;       /* the largest |u| + |v| + |w|, as last read */
    double pushed;      /* added by pushes since the last step */
    double buoyancy;    /* m/s2 from heat added lately, whose effect readings may not show yet */
    double divergence;  /* the largest |div u| dt, as last read */
} StepControl;

void step_control_init(StepControl *step_control, const Grid *grid, const WindSettings *settings,
                       double least_speed, double speed);

void step_control_set_least_speed(StepControl *step_control, double speed);

/* The flow has been changed from outside, and now has this speed. */
void step_control_restart(StepControl *step_control, double speed);

/* The whole flow has been scaled. */
void step_control_scale(StepControl *step_control, double factor);

double step_control_longest_step(const StepControl *step_control);
int step_control_cycles(const StepControl *step_control);

/* Ends a step: sends for its scalars, and takes in those that are due. False if they show that the
 * flow has blown up. */
bool step_control_record(StepControl *step_control, const Buffer *scalars, double seconds,
                         int cycles);

#endif
