/* What a scene comes to, worked out before anything is allocated. */
#ifndef SIM_PLAN_H
#define SIM_PLAN_H

#include "models/plane_model.h"
#include "models/snow/time_scaling.h"
#include "site/site.h"

typedef struct Plan {
    GridShape shape;
    TimeScaling scaling;
    const PlaneModel *plane_model; /* NULL if the scene has none */
    PlaneShape plane;
    double memory_bytes;           /* on the device */
    const char *coordinate_system; /* WKT of the world's x and y, which a terrain gives; or NULL */
} Plan;

/* Device memory that others will take for a grid, such as monitors. */
typedef double ExtraBytes(const Scene *scene, const Layout *layout);

/* Refuses a grid that the device, or with NULL this machine, has no
 * room for, and names a cell size that would fit. `extra` may be NULL. */
flurry_status plan_make(const Scene *scene, const DeviceFacts *device, ExtraBytes *extra,
                        Plan *plan, flurry_error *error);

/* The same for each level of a site. */
flurry_status plan_levels(const Site *site, const DeviceFacts *device, ExtraBytes *extra,
                          Plan plans[MOST_LEVELS], flurry_error *error);

#endif
