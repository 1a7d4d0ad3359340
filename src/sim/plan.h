/* What a scene comes to, worked out before anything is allocated. */
#ifndef SIM_PLAN_H
#define SIM_PLAN_H

#include "models/plane_model.h"
#include "models/snow/time_scaling.h"
#include "scene/scene.h"

typedef struct Plan {
    GridShape shape;
    TimeScaling storm;
    const PlaneModel *plane_model; /* NULL if the scene has none */
    PlaneShape plane;
    double memory_bytes;           /* on the device */
    const char *coordinate_system; /* WKT of the world's x and y, which a terrain gives; or NULL */
} Plan;

/* Refuses a grid that the device, or with NULL this machine, has no room for, and names a cell size
 * that would fit. */
flurry_status plan_make(const Scene *scene, const DeviceFacts *device, Plan *plan,
                        flurry_error *error);

/* From the grid's frame, in metres from its lowest corner, to the world's; and back. */
Transform plan_to_world(const Plan *plan);
Transform plan_from_world(const Plan *plan);

/* A frame in the world, such as an entity's, as one in the grid's. */
Transform plan_place(const Plan *plan, const Transform *in_world);

/* Such as a wind's, from the grid's frame. */
Vec3 plan_direction_in_world(const Plan *plan, Vec3 direction);

/* A world position in cells from the lowest corner. */
Vec3 plan_to_cells(const Plan *plan, Vec3 world);

/* The sides count as inside. In 2D, y is ignored. */
bool plan_contains(const Plan *plan, Vec3 world);

#endif
