/* What a scene comes to, worked out before anything is allocated. */
#ifndef SIM_PLAN_H
#define SIM_PLAN_H

#include "scene/scene.h"
#include "snow/storm.h"

typedef struct Plan {
    GridShape shape;
    Storm storm;
    double memory_bytes; /* on the device */
} Plan;

/* Refuses a grid that the device, or with NULL this machine, has no room for, and names a cell size
 * that would fit. */
flurry_status plan_make(const Scene *scene, const DeviceFacts *device, Plan *plan,
                        flurry_error *error);

/* A world position in cells from the lowest corner. */
Vec3 plan_to_cells(const Plan *plan, Vec3 world);

/* The sides count as inside. In 2D, y is ignored. */
bool plan_contains(const Plan *plan, Vec3 world);

#endif
