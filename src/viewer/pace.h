/* How many steps a frame takes: enough for wind time to pass at the speed asked for, as far as the
 * frame rate allows.
 *
 * Steps run on the device while the frame is drawn, so their cost cannot be timed. It shows only as
 * slower frames, and that is what the allowance answers to. */
#ifndef VIEWER_PACE_H
#define VIEWER_PACE_H

enum { MOST_STEPS_PER_FRAME = 64 };

typedef struct Pace {
    double speed;       /* the time modifier: wind seconds per real second */
    int fixed_steps;    /* a frame, whatever the speed; 0 to follow it */
    double lag;         /* wind seconds behind */
    double extra_steps; /* allowed beyond the first */
} Pace;

#define PACE_INIT \
    { .speed = 1 }

extern const double pace_least_speed;
extern const double pace_greatest_speed;

/* The steps to take now, after a frame of `frame_seconds`, if each is `step_length` long. */
int pace_steps(Pace *pace, double frame_seconds, double step_length);

/* The real seconds from the last call of pace_steps until a step is due. */
double pace_leisure(const Pace *pace, double step_length);

/* Goes to the next round speed above (1) or below (-1), and follows it. */
void pace_shift(Pace *pace, int direction);

#endif
