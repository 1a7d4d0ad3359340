/* What the snow's host code and kernels agree on. Lengths are in cells, and snow is counted in
 * whole units of mass, so that sums do not depend on their order. */
#ifndef SNOW_SHARED_CL
#define SNOW_SHARED_CL

#include "common/layout.h"

#define FULL_VOXEL (1 << 24)

/* What the solids make of a voxel: 16 bits that never change. */
enum {
    GROUND_LEVELS = 1 << 11, /* the low bits: a floor's height in the voxel, out of this */
    GROUND_FLOOR = 1 << 11,  /* snow can lie here */
    GROUND_SOLID = 1 << 12,
    GROUND_WALL_X = 1 << 13, /* no flake passes the low x face */
    GROUND_WALL_Y = 1 << 14,
    GROUND_TOUCHED = 1 << 15 /* a floor or a wall borders on it, however thin */
};

/* How much of a voxel's room is snow, as a byte. */
enum { COVER_FULL = 254, COVER_SOLID = 255 };

enum { MARK_OBSTACLE = 1, MARK_ACTIVE = 2 };

typedef struct Flake {
    float x, y, z;
    uint32_t amount; /* 0 for an empty slot */
} Flake;

/* A face through which flakes enter: on the top, or on an open side. */
typedef struct Gate {
    int cell[3];     /* just inside it */
    int side;        /* 2 axis + end */
    float owed;      /* the part of a flake that has flowed in since the last birth */
    uint32_t serial; /* births so far */
    uint32_t births; /* in this step */
    uint32_t queued; /* births before its own, among the top's or among the sides' */
} Gate;

/* The ledger's accounts are 64-bit, as a low and a high word: OpenCL 1.2 has no wider atomics. */
enum {
    ACCOUNT_INITIAL = 0,
    ACCOUNT_FALLEN = 2,
    ACCOUNT_BLOWN_IN = 4,
    ACCOUNT_PAINTED = 6,
    ACCOUNT_LEFT = 8,
    COUNTER_FREE_SLOTS = 10,
    COUNTER_TOP_BIRTHS,
    COUNTER_SIDE_BIRTHS,
    COUNTER_COUNT
};

typedef struct Snowfall {
    float flakes_per_cell;
    float fall_speed; /* m/s */
    uint32_t amount;  /* of a flake born now */
    uint32_t seed;
    uint32_t capacity; /* slots for flakes */
    int open_sides;    /* bit 2 axis + end: flakes leave there */
} Snowfall;

/* Snow laid by hand, or at the start. */
typedef struct Layer {
    float centre[3];
    float radius; /* infinite for an even layer */
    float depth;  /* negative digs */
    int account;
    uint32_t seed;
} Layer;

#endif
