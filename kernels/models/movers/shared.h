/* What the movers' host code and kernels agree on. Lengths are in cells. */
#ifndef MODELS_MOVERS_SHARED_H
#define MODELS_MOVERS_SHARED_H

/* An affine map is its three columns and then its offset. */
enum { AFFINE_FLOATS = 12 };

/* Where a solid is in one step. */
typedef struct Placement {
    float to_nodes[AFFINE_FLOATS]; /* from a place to one in the lattice of its distances */
    float velocity[AFFINE_FLOATS]; /* and to its velocity there, m/s */
    int nodes[3];
    int corner[3]; /* of the box of cells that may feel it */
    int size[3];
    float centre[3];
    float bottom; /* of its mesh, which may be thinner than its distances say */
} Placement;

enum { PATCH_WIDTH = 8, PATCH_COUNT = PATCH_WIDTH * PATCH_WIDTH };

/* A square of columns round a body. */
typedef struct SurfacePatch {
    int first[2];
    int spacing; /* 0 if there is no snow */
} SurfacePatch;

/* Where a body's surroundings are read. */
typedef struct BodyStencil {
    float centre[3];
    float reach; /* the wind is read this far from that */
    SurfacePatch patch;
} BodyStencil;

/* Pairs of opposite points on a sphere round a body. */
enum { PAIR_COUNT = 13 };

/* What is read at the points that a block has. The rest is zero. */
typedef struct SamplePoints {
    float winds[PAIR_COUNT][2][4]; /* and 1 if the point is in the air */
    float snow[PATCH_COUNT][2];
} SamplePoints;

typedef struct BodySample {
    float wind[3];
    SurfacePatch patch;
    float snow[PATCH_COUNT][2]; /* the height of the snow's top, and its depth */
} BodySample;

#endif
