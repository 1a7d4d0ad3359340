/* The entities that move. docs/motion.md gives the model.
 *
 * A mover is an entity with a motion or a body, together with its descendants down to the next such
 * entity. It is one rigid mesh. Lengths are in metres from the grid's lowest corner. Nothing here
 * needs a device: sim/level/coupling.h joins movers to the air and the snow. */
#ifndef MODELS_MOVERS_MOVERS_H
#define MODELS_MOVERS_MOVERS_H

#include "geometry/distances.h"
#include "geometry/voxels/voxels.h"
#include "grid/grid.h"
#include "models/movers/contacts.h"
#include "models/movers/motion.h"
#include "models/movers/shared.h"

/* What a body knows of the air and the snow round it. */
typedef struct Surroundings {
    Vec3 wind;
    SurfacePatch patch;
    float snow[PATCH_COUNT][2]; /* the height of the snow's top and its depth, in cells */
} Surroundings;

typedef struct Mover {
    char *name;
    struct Mover *parent; /* NULL for a body, which is free */
    bool is_body;
    bool is_felt; /* it carries a solid or an emitter */
    bool follows_ground;
    Transform rest;   /* its entity's frame without the scale, or its body's, at the start */
    Transform shift;  /* from where its mesh has it to where it is */
    Transform before; /* the same at the start of the last step */
    Motion motion;
    Body body;
    Surroundings surroundings;

    Mesh mesh;
    Bounds bounds; /* of that, or its origin if it has none */
    Bins bins;     /* if there are bodies to meet it */

    Distances lattice; /* immersed_boundary.c: the layout of */
    Buffer *distances; /* these; NULL for what the air does not feel */
    double speed;      /* of its fastest corner in the last step; negative after a jump */
} Mover;

/* What stands still. All of it must stay where it is. */
typedef struct Ground {
    const GridShape *shape;
    const BoundarySettings *sides;
    const Voxels *voxels;
} Ground;

/* Start from {0}. */
typedef struct Movers {
    Ground ground;
    Mover *at; /* in the order of the entities, so that no result depends on a name */
    Mover **by_name;
    size_t count;
    size_t body_count;
    Mesh solids; /* a view of those that stand still */
    Bins bins;   /* of that, if there are bodies */
    Contacts contacts;
    uint64_t revision; /* changes with the list */
} Movers;

/* An entity as movers need it. */
typedef struct Member {
    const Entity *entity;
    Transform placed;
    size_t first_triangle, triangle_count; /* in the mesh of all that move */
} Member;

/* assembly.c: makes the list anew. A mover that had the same name goes on from where it is.
 * `from_world` turns the world's axes into the grid's. False without memory. */
bool movers_assemble(Movers *movers, const Member *members, size_t count, const Mesh *moving,
                     const Transform *from_world);

/* assembly.c: after that, and whenever the solids that stand still have changed. */
bool movers_take_solids(Movers *movers, Mesh solids);
void movers_free(Movers *movers);

/* assembly.c: NULL for NULL, or an unknown name. */
Mover *mover_named(const Movers *movers, const char *name);

/* stepping.c, as are the next three: brings every shift up to date. */
void movers_place(Movers *movers);

/* Starts the trips that are due, and gives the longest step up to `step.seconds` that keeps every
 * solid within a part of a cell of where it was. */
double movers_plan_step(Movers *movers, Interval step);

/* Passes storm time without wind, up to `until` or else the next trip, and returns where it
 * stopped. */
double movers_skip_time(Movers *movers, double storm_seconds, double until);

/* False without memory. */
bool movers_advance(Movers *movers, Interval step);

/* How far any corner of its bounds goes between two shifts. */
double mover_greatest_move(const Mover *mover, const Transform *from, const Transform *to);

/* From a place in a mover to its velocity there, in a step that took that long. It has no
 * divergence. */
Transform mover_velocity(const Mover *mover, double seconds);

/* dynamics.c: moves the bodies, among the other movers on their way from `before` to `shift`. */
void movers_tumble(Movers *movers, double seconds);

#endif
