/* What the wind's host code and kernels agree on. */
#ifndef MODELS_WIND_SHARED_H
#define MODELS_WIND_SHARED_H

#include "grid/constants.h"
#include "grid/log_law.h"
#include "grid/shared.h"

/* What a side of the domain does for the present wind. The numbers are in checkpoints. */
enum {
    SIDE_WALL, /* no slip */
    SIDE_SLIP,
    SIDE_MOVING_TOP, /* closed, and moving with the profile */
    SIDE_INLET,      /* has the wind of the profile, or of a parent grid */
    SIDE_OUTLET,     /* at zero pressure; air that comes back in is the profile's */
    SIDE_PERIODIC,
    SIDE_OPEN_TOP, /* moving with the profile, but air crosses it */
    SIDE_KIND_COUNT
};

typedef struct Side {
    int kind;
    float velocity[3]; /* a wall's */
    /* Of one that air crosses freely: the pressure is zero this many cells beyond it, and falls off
     * linearly to there. */
    float reach;
} Side;

typedef struct SidePair {
    Side at[2];
} SidePair;

/* The undisturbed wind at some height. */
typedef struct Air {
    float speed;
    float energy;      /* k */
    float dissipation; /* epsilon */
    float friction;    /* u* */
} Air;

/* The profile is a table of Air with this many rows a cell, from half a cell under the ground. */
#define PROFILE_ROWS 16

/* What lies just beyond one face of a side. */
typedef struct InflowValue {
    float velocity[3];
    float energy;
    float dissipation;
} InflowValue;

/* What a parent grid has at one face of a side. */
typedef struct NestedValue {
    InflowValue beyond;
    float inner; /* the velocity through the next face inside */
} NestedValue;

/* From one grid to a coarser one that has a flow for it. Lengths are in cells. */
typedef struct NestParameters {
    float along[2];  /* the fine grid's x axis, as a unit vector of the coarse one */
    float scale;     /* its cell over the coarse one's */
    float corner[3]; /* its lowest, in the coarse grid */
    float gain;      /* on all speeds */
    float roughness; /* in its own cells */
} NestParameters;

/* How the profile is laid over the grid. Lengths are in cells. */
typedef struct InflowParameters {
    float direction[2]; /* that the wind blows along */
    int eddies;         /* 1 if turbulence arrives as eddies, else 0 */
    float travelled;    /* by those eddies */
    uint32_t seed;
} InflowParameters;

/* A cell's distance from the nearest wall, as a byte. That of its centre, which may lie inside the
 * wall, is DISTANCE_IN_CELLS. */
enum { DISTANCE_NO_AIR = 0, DISTANCE_ZERO = 64, DISTANCE_UNIT = 120, DISTANCE_FAR = 244 };
#define DISTANCE_IN_CELLS(byte) (((byte)-DISTANCE_ZERO) * (1.0f / DISTANCE_UNIT))

/* No face stands for less air than this share of a cell, when a force is spread over it. */
#define LEAST_VOLUME 0.5f

/* A face less open than this is tied to the wind along the wall in its cells. It costs pressure
 * almost nothing to speed up so little air, yet its neighbours feel that speed in full. */
#define NARROW 0.4f

typedef struct WallTable {
    float log_law[DISTANCE_FAR + 1]; /* speed times KARMAN over u*, by distance */
    float wall_velocity[7][3];       /* 0, then the velocity of side 2 axis + end */
} WallTable;

typedef struct Scales {
    float cell;      /* h, in m */
    float dt_over_h; /* dt / h */
    float roughness; /* in cells */
} Scales;

/* A face that a fence crosses. */
typedef struct FenceFace {
    int index;
    int axis;
    float normal[3]; /* the fence's, pointing along the axis rather than against it */
    float loss;      /* k, times the share of the face that is covered */
    float jump;      /* in pressure over density */
} FenceFace;

#define MOST_CYCLES 24

/* In m/s. A flow this fast has blown up. */
#define ABSURD_SPEED 1e4f

/* Slots of the floats that stay on the device between kernels. */
enum {
    SCALAR_SPEED,     /* the largest |u| + |v| + |w| of a cell */
    SCALAR_AIR_CELLS, /* over which the imbalance is spread: cells of air, or the top's openings */
    SCALAR_IMBALANCE, /* the sum of their divergences */
    SCALAR_P_DOT_AP,  /* p . A p */
    SCALAR_R_DOT_P,   /* r . p */
    SCALAR_R_DOT_Z,   /* r . z */
    SCALAR_RESIDUAL,  /* the largest |r| after each cycle */
    SCALAR_FAULT = SCALAR_RESIDUAL + MOST_CYCLES, /* the first absurd speed, and then its cell */
    SCALAR_SUMS = SCALAR_FAULT + 4,               /* three that the host reads at once */
    SCALAR_COUNT = SCALAR_SUMS + 3
};

/* How a multigrid level is halved along one axis. */
typedef struct Halving {
    int phase; /* the fine cells that are kept are 2 i + phase */
    int wraps; /* whether the ghost at either end is a real cell that is not kept */
} Halving;

/* On the way down, and as many on the way up. With five on the finest level one cycle is enough for
 * most steps, and that costs less than two light cycles, whose transfers and sums come twice. */
#define FINEST_SWEEPS 5
#define COARSE_SWEEPS 3

enum { PASS_FROM_ZERO, PASS_SWEEP, PASS_RESIDUAL };

/* Through a level's cells, from one array to another. */
typedef struct Pass {
    int kind;
    float weight;
} Pass;

typedef struct Passes {
    int count;
    Pass at[FINEST_SWEEPS + 1];
} Passes;

/* A level for coarse_cycle.cl, whose arrays all lie in one buffer, from these indices. */
typedef struct CoarseLevel {
    Layout layout;
    int sweeps;
    float weights[COARSE_SWEEPS];
    int axis;
    Halving halving;
    int conductance[3], air, right_side, solution, spare;
} CoarseLevel;

/* A Gaussian. Its centre and radius are in cells from the grid's lowest corner. */
typedef struct Blob {
    int corner[3]; /* of the box of items that it reaches */
    int size[3];
    float centre[3];
    float radius;
    float amount[4]; /* at the centre */
} Blob;

#endif
