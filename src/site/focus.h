/* What a scene asks about, which the finest of nested grids is to resolve. */
#ifndef SITE_FOCUS_H
#define SITE_FOCUS_H

#include "site/bounding_boxes.h"

/* Its vectors and bounds are in the world's frame turned about z. */
typedef struct Focus {
    double turn;        /* degrees, anticlockwise */
    Bounds core;        /* round the entities; empty if there are none */
    Vec3 before, after; /* the least room to leave beyond its low sides and its high ones */
    double top;         /* of the air that it needs, in the world */
    double finest_cell; /* finer ones would add little */
    bool has_corner;
    Vec3 corner; /* of the main building, for faces of cells to pass through */
} Focus;

/* Of the entities within a domain's bounds. If `aligned`, it is turned to the main building. */
Focus focus_find(const Site *site, const BoundingBoxes *boxes, const Bounds *domain, bool aligned);

/* From its frame to the world's. */
Transform focus_to_world(const Focus *focus);

#endif
