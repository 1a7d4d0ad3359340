/* The steady wind of the k-epsilon model. docs/physics.md gives the method. */
#ifndef MODELS_WIND_STEADY_H
#define MODELS_WIND_STEADY_H

#include "base/notifier.h"
#include "models/wind/state.h"

/* Close enough for steps in time to take over. */
#define STARTING_TOLERANCE 1.5e-3

typedef struct SteadyGoal {
    double tolerance; /* of the residual: an iteration's change of the velocity, over the wind's
                         speed */
    bool averages;    /* a flow that has no steady state; otherwise it is left as it last was */
    bool is_warm;     /* it starts from the flow as it is */
    int least_iterations;
    int most_iterations;      /* if positive */
    const Notifier *notifier; /* is told of the progress; may be NULL */
    const char *name;         /* of the grid, for that */
} SteadyGoal;

typedef struct SteadyOutcome {
    flurry_convergence convergence; /* FLURRY_NOT_SOLVED in still air, or if it has blown up */
    int iterations;
    double residual;
    bool has_diverged;
} SteadyOutcome;

/* The most device memory that it takes for a while, beyond the wind's own. */
double steady_bytes(const Layout *layout);

/* It waits for the device. */
SteadyOutcome steady_solve(Wind *wind, const SteadyGoal *goal);

#endif
