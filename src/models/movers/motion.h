/* A prescribed motion through time: along a path, swinging and spinning. */
#ifndef MODELS_MOVERS_MOTION_H
#define MODELS_MOVERS_MOTION_H

#include "models/movers/path.h"

/* A step, on both clocks. */
typedef struct Interval {
    double seconds;      /* of wind */
    double storm_start;  /* s */
    double acceleration; /* storm seconds per wind second */
} Interval;

/* How far a motion has come, in seconds of its own clock. */
typedef struct Progress {
    double since_start;
    double on_trip;
} Progress;

typedef struct Motion {
    MotionComponent settings; /* without its waypoints */
    Vec3 amplitude;           /* scaled */
    Path path;
    double speed;
    double turning_length; /* over which it steers round a corner, m */
    double next_departure; /* storm time */
    Progress progress;
} Motion;

/* `scale` is the entity's own, and `length` that of what it carries. False without memory. */
bool motion_init(Motion *motion, const MotionComponent *settings, Vec3 scale, double length);
void motion_free(Motion *motion);

/* Sets off anew if a trip is due. True if it did, which may have put it back at the start. */
bool motion_depart(Motion *motion, double storm_seconds);

/* The storm time up to which it has no trip to make, or to finish. */
double motion_rests_until(const Motion *motion);

Progress motion_progress_after(const Motion *motion, Interval step);

/* Where that puts the entity, in the unscaled frame that it has at rest. */
Transform motion_pose(const Motion *motion, Progress progress);

/* The wind seconds beyond which this step's ends would say little of the way between them. */
double motion_longest_step(const Motion *motion, Interval step);

#endif
