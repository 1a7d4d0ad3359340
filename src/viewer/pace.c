#include "viewer/pace.h"

#include "base/maths.h"

static const double frame_budget = 1.0 / 30;
static const double most_extra_steps = 63;

/* The allowance grows by this many steps after a quick frame, and shrinks by this factor after a
 * slow one. */
static const double growth = 0.25;
static const double shrinkage = 0.7;

int pace_steps(Pace *pace, double frame_seconds, double step_length) {
    if (step_length <= 0) {
        return 1;
    }
    pace->lag += frame_seconds;
    const double wanted = floor(pace->lag / step_length);
    if (frame_seconds > frame_budget) {
        pace->extra_steps *= shrinkage;
    } else if (wanted > 1 + pace->extra_steps) {
        pace->extra_steps = fmin(pace->extra_steps + growth, most_extra_steps);
    }
    const int steps = (int)clamp(wanted, 1, 1 + pace->extra_steps);
    /* Time that could not be kept up with is let go, or the wind would race once it can. */
    pace->lag = clamp(pace->lag - steps * step_length, 0, step_length);
    return steps;
}
