#include "viewer/playback_rate.h"

#include "base/maths.h"

const double pace_least_speed = 1.0 / 64;
const double pace_greatest_speed = 64;

/* The first frame has no length to go by, and a sliver of a step would upset the pressure. */
static const double shortest_frame = 1.0 / 250;

static const double usual_budget = 1.0 / 30;
static const double longest_budget = 1.0 / 10;

/* The allowance grows by this many steps after a quick frame, and shrinks by this factor after a
 * slow one. */
static const double growth = 0.25;
static const double shrinkage = 0.7;

Stride pace_stride(Pace *pace, double frame_seconds, double longest_step) {
    if (pace->fixed_steps > 0) {
        return (Stride){pace->fixed_steps, 0};
    }
    /* Whoever asks for more than real time will give up some frames for it. */
    const double budget = clamp(usual_budget * pace->speed, usual_budget, longest_budget);
    const double due = pace->speed * fmax(frame_seconds, shortest_frame);
    const double wanted = longest_step > 0 ? ceil(due / longest_step) : 1;
    if (frame_seconds > budget) {
        pace->extra_steps *= shrinkage;
    } else if (wanted > 1 + pace->extra_steps) {
        pace->extra_steps = fmin(pace->extra_steps + growth, MOST_STEPS_PER_FRAME - 1);
    }
    const double least = longest_step > 0
                             ? fmin(round(pace->least_seconds / longest_step), MOST_STEPS_PER_FRAME)
                             : 0;
    const int steps = (int)fmin(wanted, fmax(least, 1 + pace->extra_steps));
    return (Stride){steps, due / steps};
}

void pace_shift(Pace *pace, int direction) {
    const double octave = direction > 0 ? floor(log2(pace->speed)) : ceil(log2(pace->speed));
    pace->speed = clamp(exp2(octave + direction), pace_least_speed, pace_greatest_speed);
    pace->fixed_steps = 0;
}
