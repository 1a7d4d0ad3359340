/* A line through waypoints, measured along its length. */
#ifndef MODELS_MOVERS_PATH_H
#define MODELS_MOVERS_PATH_H

#include "scene/settings.h"

typedef struct PathPoint {
    Vec3 at;
    double distance; /* from the start, m */
    double heading;  /* on from here, in radians anticlockwise from x, and never wrapped round */
    double swept;    /* the integral of the heading up to here */
} PathPoint;

typedef struct Path {
    PathPoint *points; /* NULL if there is no path */
    size_t count;
    double length;
    bool is_closed;
} Path;

/* The waypoints are multiplied by `scale`. False without memory. The caller frees `points`. */
bool path_make(Path *path, const MotionComponent *motion, Vec3 scale);

/* Past its ends a closed path goes round again, and an open one stays there. */
Vec3 path_at(const Path *path, double distance);

/* The mean heading along so many metres round a place, so that no corner turns it at once. */
double path_heading(const Path *path, double distance, double span);

#endif
