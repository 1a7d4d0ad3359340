#include "viewer/pace.h"

#include "base/maths.h"

const double pace_least_speed = 1.0 / 64;
const double pace_greatest_speed = 64;

static const double usual_budget = 1.0 / 30;
static const double longest_budget = 1.0 / 10;

/* The allowance grows by this many steps after a quick frame, and shrinks by this factor after a
 * slow one. */
static const double growth = 0.25;
static const double shrinkage = 0.7;

/* A frame that is worth this much of a step takes one: an odd frame without would be a stutter. */
static const double nearly_a_step = 0.75;

/* Calm air and coarse grids take steps of seconds. Waiting those out would freeze the picture and
 * the brushes, so no step counts for more than this. */
static const double longest_counted_step = 1.0 / 20;

int pace_steps(Pace *pace, double frame_seconds, double step_length) {
    if (pace->fixed_steps > 0 || step_length <= 0) {
        return max_int(pace->fixed_steps, 1);
    }
    step_length = fmin(step_length, longest_counted_step);
    /* Whoever asks for more than real time will give up some frames for it. */
    const double budget = clamp(usual_budget * pace->speed, usual_budget, longest_budget);
    const double due = pace->speed * frame_seconds;
    pace->lag += due < nearly_a_step * step_length ? due : fmax(due, step_length);
    const double wanted = floor(pace->lag / step_length);
    if (frame_seconds > budget) {
        pace->extra_steps *= shrinkage;
    } else if (wanted > 1 + pace->extra_steps) {
        pace->extra_steps = fmin(pace->extra_steps + growth, MOST_STEPS_PER_FRAME - 1);
    }
    const int steps = (int)fmin(wanted, 1 + pace->extra_steps);
    /* Time that could not be kept up with is let go, or the wind would race once it can. */
    pace->lag = clamp(pace->lag - steps * step_length, 0, step_length);
    return steps;
}

double pace_leisure(const Pace *pace, double step_length) {
    const double ahead = fmin(step_length, longest_counted_step) - pace->lag;
    return pace->fixed_steps > 0 ? 0 : ahead / pace->speed;
}

void pace_shift(Pace *pace, int direction) {
    const double octave = direction > 0 ? floor(log2(pace->speed)) : ceil(log2(pace->speed));
    pace->speed = clamp(exp2(octave + direction), pace_least_speed, pace_greatest_speed);
    pace->fixed_steps = 0;
}
