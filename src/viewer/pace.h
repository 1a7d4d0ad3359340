/* How many steps a frame takes: enough for wind time to keep up with real time, as far as the frame
 * rate allows, and never none.
 *
 * Steps run on the device while the frame is drawn, so their cost cannot be timed. It shows only as
 * slower frames, and that is what the allowance answers to. */
#ifndef VIEWER_PACE_H
#define VIEWER_PACE_H

/* Start from {0}. */
typedef struct Pace {
    double lag;         /* wind seconds behind real time */
    double extra_steps; /* allowed beyond the first */
} Pace;

/* The steps to take now, after a frame of `frame_seconds`, if each is `step_length` long. */
int pace_steps(Pace *pace, double frame_seconds, double step_length);

#endif
