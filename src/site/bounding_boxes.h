/* The room that entities take up in the world, known before there is a grid. */
#ifndef SITE_BOUNDING_BOXES_H
#define SITE_BOUNDING_BOXES_H

#include "site/site.h"

typedef enum BoundingBoxKind {
    BOUNDING_BOX_NONE,   /* a bare frame, a camera, the terrain */
    BOUNDING_BOX_MARKER, /* a probe, a zone or an emitter, which the wind does not feel */
    BOUNDING_BOX_FENCE,
    BOUNDING_BOX_SOLID,
    BOUNDING_BOX_GROUND /* a mesh that brings its own ground */
} BoundingBoxKind;

typedef struct BoundingBox {
    const Entity *entity;
    const CachedMesh *cached; /* or NULL */
    BoundingBoxKind kind;
    Bounds bounds;
    double height; /* of its top above the ground; for a sheet of ground, above its lowest point */
} BoundingBox;

typedef struct BoundingBoxes {
    BoundingBox *at; /* an entity, the disabled included; NULL when memory ran out */
    size_t count;
    double floor; /* the height of the ground where there is no terrain */
} BoundingBoxes;

/* The caller frees `at`. */
BoundingBoxes boxes_measure(const Site *site);

/* Its bounds in another frame, which `from_world` leads to. They are as tight as its own. */
Bounds bounding_box_in(const BoundingBox *box, const Transform *from_world);

/* A level rectangle, from the origin of a frame along its x and y. A section has no y. */
typedef struct Region {
    Transform to_world;
    double length[2];
} Region;

bool bounding_box_meets(const BoundingBox *box, const Region *region);

/* The mean height, across a region, of what stands in the way of a wind along `direction` in the
 * region's frame. Over the height of the air, that is the blockage. What reaches out of the region
 * with the wind or against it is ground, not an obstacle. */
double boxes_frontal_height(const BoundingBoxes *boxes, const Region *region, Vec3 direction,
                            bool with_disabled);

#endif
