/* What the wind's host code and kernels agree on. */
#ifndef WIND_SHARED_CL
#define WIND_SHARED_CL

#include "common/layout.h"

/* What a side of the domain does for the present wind. */
enum {
    SIDE_WALL, /* no slip */
    SIDE_SLIP,
    SIDE_SKY,    /* closed, and moving with the profile */
    SIDE_INLET,  /* the profile blows in */
    SIDE_OUTLET, /* at zero pressure; air that comes back in is the profile's */
    SIDE_PERIODIC
};

typedef struct Side {
    int kind;
    float velocity[3]; /* a wall's; for other kinds, the factors of the profile's speed */
} Side;

typedef struct SidePair {
    Side at[2];
} SidePair;

/* Von Karman's constant, and the square root of C_mu: stress over k in a log layer. */
#define KARMAN 0.41f
#define ROOT_C_MU 0.3f

#define MOST_CYCLES 24

/* Slots of the floats that stay on the device between kernels. */
enum {
    SCALAR_SPEED,                           /* the largest |u| + |v| + |w| of a cell */
    SCALAR_AIR_CELLS,                       /* how many cells take part in the projection */
    SCALAR_IMBALANCE,                       /* the sum of their divergences */
    SCALAR_CURVATURE,                       /* p . A p */
    SCALAR_ALIGNMENT,                       /* r . z, for even and for odd cycles */
    SCALAR_RESIDUAL = SCALAR_ALIGNMENT + 2, /* the largest |r| after each cycle */
    SCALAR_COUNT = SCALAR_RESIDUAL + MOST_CYCLES
};

/* How a multigrid level is halved along one axis. */
typedef struct Halving {
    int phase; /* the fine cells that are kept are 2 i + phase */
    int wraps; /* whether the ghost at either end is a real cell that is not kept */
} Halving;

/* A Gaussian. Its centre and radius are in cells from the grid's lowest corner. */
typedef struct Blob {
    int corner[3]; /* of the box of items that it reaches */
    int size[3];
    float centre[3];
    float radius;
    float amount[4]; /* at the centre */
} Blob;

#endif
