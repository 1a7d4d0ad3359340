/* The slime's rules in whole numbers, so that every device and the reference agree to the bit.
 * Shared by host and device. Lengths are in the slime's own cells. */
#ifndef MODELS_SLIME_SHARED_H
#define MODELS_SLIME_SHARED_H

#include "grid/shared.h"

/* A place is a reach times a direction. */
#define REACH_BITS 6
#define DIRECTION_BITS 10
#define PLACE_BITS (REACH_BITS + DIRECTION_BITS)

/* A heading has 16 bits, of which this many choose a row of the table of directions. */
#define BEARING_BITS 10
#define HALF_TURN 0x8000

#define FULL_TRAIL (1 << 14)
#define MOST_TRAIL (64 * FULL_TRAIL)
#define FULL_FOOD 0xffff
#define FULL_BELLY 0xffff

/* An agent eats where there is this much, unless its last meal was within so many cells. */
#define LEAST_MEAL (FULL_FOOD / 5)
#define SAME_MEAL 60

/* In place of the cell of an agent's last meal. An agent of zeroes is about to be born. */
#define UNBORN 0U
#define NO_MEAL 0x7fff7fffU

/* A scent is a multiple of SCENT_UNIT, plus flags for what lies in its cell. */
#define ON_WALL 1
#define ON_FOOD 2
#define SCENT_UNIT 4
#define WALL_SCENT (-(1 << 27) + ON_WALL)

#define LIKING_BITS 6

/* How one species weighs a cell. */
typedef struct SenseWeights {
    int liking[4]; /* for each species' trail, with LIKING_BITS of fraction */
    int lure;      /* the same for food */
    float bite;    /* food eaten in a tick, for each unit of its trail */
} SenseWeights;

typedef struct Direction {
    short x, z;
} Direction;

/* Where agents are born: at a random place in a box, and then back along their heading. Each slot
 * has its own part of the box, which is swept in strips, and of the compass. So agents that are
 * near in memory are near on the map, and their reads stay in the cache without any sorting. */
#define STRIP_BITS 3
typedef struct SpawnRegion {
    uint32_t part; /* a slot's, out of 2^32 */
    int corner[2]; /* a place */
    int size[2];   /* whole cells */
    int radius;    /* a reach */
    int is_filled; /* it is not just the rim, and headings are random */
} SpawnRegion;

/* What the agents of one species do in one tick. */
typedef struct AgentRules {
    int first; /* their slots */
    int count;
    uint32_t chance; /* differs with the seed and the tick */

    int stride; /* reaches */
    int sight;
    int side_ahead; /* the side sensors lie this far ahead, and this far aside */
    int side_aside;
    int turn; /* the sharpest, as a heading */

    uint32_t mortality; /* out of 2^32 */
    int hunger;
    uint32_t deposit;
    uint32_t fed_deposit; /* more, with a full belly */
    SpawnRegion region;
} AgentRules;

/* What a cell keeps of its own trail in a tick, and gets of each in the 3 x 3 round it. */
typedef struct Spreading {
    float own;
    float each;
} Spreading;

/* A Gaussian of food. */
typedef struct FoodDisc {
    int corner[2]; /* of the box of cells that it reaches */
    int size[2];
    float centre[2];
    float radius;
    float amount;
} FoodDisc;

/* Linear red, green and blue for a full trail of each species. */
typedef struct Palette {
    float colours[4][3];
    float food[3];
    float guard; /* 1 keeps a bright colour's hue, 0 lets it burn to white */
} Palette;

#endif
