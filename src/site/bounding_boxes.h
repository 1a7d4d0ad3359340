/* The room that entities take up in the world, known before there is a grid. */
#ifndef SITE_BOUNDING_BOXES_H
#define SITE_BOUNDING_BOXES_H

#include "site/site.h"

typedef enum BulkKind {
    BULK_NONE,   /* a bare frame, a camera, the terrain */
    BULK_MARKER, /* a probe, a zone or an emitter, which the wind does not feel */
    BULK_FENCE,
    BULK_SOLID,
    BULK_GROUND /* a mesh that brings its own ground */
} BulkKind;

typedef struct Bulk {
    const Entity *entity;
    const Prop *prop; /* or NULL */
    BulkKind kind;
    Bounds bounds;
    double height; /* of its top above the ground; for a sheet of ground, above its lowest point */
} Bulk;

typedef struct Bulks {
    Bulk *at; /* an entity, the disabled included; NULL when memory ran out */
    size_t count;
    double floor; /* the height of the ground where there is no terrain */
} Bulks;

/* The caller frees `at`. */
Bulks bulks_measure(const Siting *siting);

/* A level rectangle, from the origin of a frame along its x and y. A section has no y. */
typedef struct Region {
    Transform to_world;
    double length[2];
} Region;

/* Its bounds in the region's frame. */
Bounds bulk_within(const Bulk *bulk, const Region *region);
bool bulk_meets(const Bulk *bulk, const Region *region);

/* The mean height, across a region, of what stands in the way of a wind along `direction` in the
 * region's frame. Over the height of the air, that is the blockage. What reaches out of the region
 * with the wind or against it is ground, not an obstacle. */
double bulks_skyline(const Bulks *bulks, const Region *region, Vec3 direction, bool with_disabled);

#endif
