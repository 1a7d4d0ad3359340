#include "sim/estimate.h"

#include "base/system.h"
#include "wind/inflow.h"
#include "wind/profile.h"

/* Cells that the wind at the top of the domain crosses in a step, summed over the axes. The solver
 * allows more, but the wind is faster round obstacles. */
static const double courant_number = 0.9;

/* Processor seconds for a cell in a step, and for the step's launches. */
static const double laminar_cell_seconds = 45e-9;
static const double turbulent_cell_seconds = 70e-9;
static const double snow_cell_seconds = 40e-9;
static const double launch_seconds = 1e-3;

/* Cores beyond the first give this share of their worth, as they wait for memory. */
static const double core_worth = 0.7;

Estimate estimate_run(const Scene *scene, const Plan *plan) {
    const Settings *settings = &scene->settings;
    const GridShape *shape = &plan->shape;
    if (!settings->time.duration.given) {
        return (Estimate){0};
    }
    const bool spins_up = settings->snow.present && !settings->time.acceleration.given;
    const double duration = settings->time.duration.value;
    const double spin_up = spins_up ? fmin(storm_spin_up(shape, settings), duration) : 0;
    Estimate estimate = {.wind_seconds = spin_up + (duration - spin_up) / plan->storm.acceleration};

    const Vec3 direction = wind_direction(shape, &settings->wind);
    const double speed = profile_speed(&settings->wind, shape->size[AXIS_Z] * shape->cell) *
                         (fabs(direction.x) + fabs(direction.y));
    const double step = fmin(courant_number * shape->cell / fmax(speed, 1),
                             settings->time.step.given ? settings->time.step.value : INFINITY);
    estimate.steps = ceil(estimate.wind_seconds / step);

    const double cells = (double)shape->size[AXIS_X] * shape->size[AXIS_Y] * shape->size[AXIS_Z];
    const double per_cell =
        (settings->wind.turbulence == TURBULENCE_NONE ? laminar_cell_seconds
                                                      : turbulent_cell_seconds) +
        settings->snow.present * snow_cell_seconds;
    estimate.seconds =
        estimate.steps *
        (launch_seconds + cells * per_cell / (1 + core_worth * (system_cores() - 1)));
    return estimate;
}
