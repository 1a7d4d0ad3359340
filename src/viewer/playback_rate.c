#include "viewer/playback_rate.h"

#include "base/maths.h"

#include <float.h>

const double playback_least_speed = 1.0 / 64;
const double playback_greatest_speed = 64;

/* The first frame has no length to go by, and a sliver of a step would upset the pressure. */
static const double shortest_frame = 1.0 / 250;

static const double usual_budget = 1.0 / 30;
static const double longest_budget = 1.0 / 10;

/* The allowance grows by this many steps after a quick frame, and shrinks by this factor after a
 * slow one. */
static const double growth = 0.25;
static const double shrinkage = 0.7;

Stride playback_stride(PlaybackRate *playback, double frame_seconds, double longest_step) {
    if (playback->fixed_steps > 0) {
        return (Stride){playback->fixed_steps, DBL_MAX};
    }
    /* Whoever asks for more than real time will give up some frames for it. */
    const double budget = clamp(usual_budget * playback->speed, usual_budget, longest_budget);
    const double due = playback->speed * fmax(frame_seconds, shortest_frame);
    const double wanted = longest_step > 0 ? ceil(due / longest_step) : 1;
    if (frame_seconds > budget) {
        playback->extra_steps *= shrinkage;
    } else if (wanted > 1 + playback->extra_steps) {
        playback->extra_steps = fmin(playback->extra_steps + growth, MOST_STEPS_PER_FRAME - 1);
    }
    const double least =
        longest_step > 0 ? fmin(round(playback->least_seconds / longest_step), MOST_STEPS_PER_FRAME)
                         : 0;
    const int steps = (int)fmin(wanted, fmax(least, 1 + playback->extra_steps));
    return (Stride){steps, due / steps};
}

void playback_shift(PlaybackRate *playback, int direction) {
    const double octave =
        direction > 0 ? floor(log2(playback->speed)) : ceil(log2(playback->speed));
    playback->speed =
        clamp(exp2(octave + direction), playback_least_speed, playback_greatest_speed);
    playback->fixed_steps = 0;
}
