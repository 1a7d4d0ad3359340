/* How a storm is compressed: the time acceleration, and how many flakes stand for the snowfall. */
#ifndef SNOW_STORM_H
#define SNOW_STORM_H

#include "grid/grid.h"
#include "scene/settings.h"

typedef struct Storm {
    double acceleration;    /* storm seconds per wind second */
    double flakes_per_cell; /* in snowy air; 0 if none falls */
    uint32_t flake_amount;  /* units of FULL_VOXEL */
    double room_per_cell;   /* the flakes a cell that the slots were made for */
    uint32_t capacity;      /* slots for flakes */
} Storm;

Storm storm_plan(const GridShape *shape, const Settings *settings);

/* For settings that have changed since. An automatic acceleration stays as it is, and so do the
 * slots, once there are any. */
void storm_follow_settings(Storm *storm, const GridShape *shape, const Settings *settings);

#endif
