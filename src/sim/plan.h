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

#endif
