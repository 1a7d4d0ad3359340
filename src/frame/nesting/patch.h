/* A level, as its part of what is shown: its box, less that of the next finer one. A point is in
 * metres in the level's own frame, unless it is said to be in the domain's. */
#ifndef FRAME_NESTING_PATCH_H
#define FRAME_NESTING_PATCH_H

#include "sim/level/level.h"

/* A side of the box, in plan. They follow each other anticlockwise. */
typedef struct PatchSide {
    Vec3 start, along, inwards;
    double length;
} PatchSide;

enum { PATCH_SIDES = 4 };

typedef struct GridPatch GridPatch;
struct GridPatch {
    const Level *level;
    const GridPatch *parent, *child; /* the next coarser and the next finer, or NULL */
    Transform to_domain, from_domain;
    Vec3 size;
    double cell;
    PatchSide sides[PATCH_SIDES];
    float *ground; /* its height over each column, as it is shown; see nesting/ground.h */
};

/* Fills in `patches[index]`, of `count`. They must stay where they are. */
void patch_init(GridPatch *patches, size_t index, size_t count, const Level *level);

/* One of its points, in another's frame. */
Vec3 patch_point_in(const GridPatch *patch, Vec3 point, const GridPatch *other);

/* How far a point lies inside a side, and inside all of them. */
double side_inset(const PatchSide *side, Vec3 point);
double patch_inset(const GridPatch *patch, Vec3 point);

/* The parent's snow ends in straight edges, each from where a side enters a square between the
 * middles of its columns to where it leaves. This is one, in the parent's frame. */
typedef struct Chord {
    Vec3 from, to;
    double share; /* of the way along it */
} Chord;

/* The place on those edges that is nearest to a point inside. */
Chord patch_nearest_chord(const GridPatch *patch, Vec3 point);

/* Towards its sides a patch is blended into its parent. This is its own weight: 0 over its
 * outermost columns, and 1 from a cell of the parent's further in. */
double patch_weight(const GridPatch *patch, Vec3 point);

#endif
