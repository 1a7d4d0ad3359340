/* What the grains' kernels, their host code and the plain reference agree on. */
#ifndef MODELS_GRAINS_SHARED_H
#define MODELS_GRAINS_SHARED_H

#ifdef __OPENCL_VERSION__
typedef ulong uint64_t;
typedef long int64_t;
#else
#include <stdint.h>
#endif

/* What a cell can be. As a byte, it has a bit for each. */
enum {
    SAND,
    WATER,
    WALL,
    LOOSE,  /* there is air under it, or under the loose grains that it lies on */
    RISING, /* sand that the wind has lifted, and so loose too */
    SHADE,  /* the lowest of sand's three bits */
    TRAIT_COUNT = SHADE + 3,
    FIXED = SHADE /* of a wall: it is part of a solid, and no brush erases it */
};

enum { WORD_CELLS = 64, SHADE_COUNT = 8 };

/* Cells side by side, a bit each, so that one operation serves them all. The lowest is the left. */
typedef struct Word {
    uint64_t is[TRAIT_COUNT];
} Word;

/* A row belongs to two pairs. It sleeps once both have looked at it and found nothing to do. */
enum { STIRRED = 2 };

enum { SIDE_SHUT, SIDE_OPEN, SIDE_WRAPS };

/* The words run in rows from the bottom up. One more row, the last, is what lies under them all.
 * Cells past the end of a row are fixed walls. */
typedef struct Board {
    int width, height;
    int words;            /* in a row */
    int left, right, end; /* SIDE_SHUT and so on; `end` is the bottom */
} Board;

/* A box or an ellipse of a material. Two coordinates run from -STAMP_UNIT to STAMP_UNIT across it.
 */
enum { STAMP_UNIT = 1 << 30 };

typedef struct GrainStamp {
    int64_t start[2], per_x[2], per_z[2]; /* from the first of the cells that hold it */
    uint64_t key;
    int x, z, width, height;
    int is_round;
    int trait;    /* SAND, WATER or WALL; or -1 to erase */
    int replaces; /* other grains */
    int gaps;     /* out of STAMP_UNIT */
    int shade;    /* the darkest that its sand gets */
    int unused;
} GrainStamp;

/* The random bits that a word gets in a tick. */
enum { DICE_FIRST, DICE_SECOND, DICE_THIRD, DICE_COUNT };

/* Random bits for a place, under a key. The mixer is that of Steele, Lea and Flood's SplitMix. */
static inline uint64_t roll(uint64_t key, int z, int x) {
    uint64_t bits = key + (((uint64_t)z << 32) + (uint64_t)x + 1) * 0x9e3779b97f4a7c15UL;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9UL;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebUL;
    return bits ^ bits >> 31;
}

static inline uint64_t tick_key(unsigned seed, unsigned tick) {
    return roll(((uint64_t)seed << 32) + tick, 0, 0);
}

static inline uint64_t dice_of(uint64_t key, int z, int word, int which) {
    return roll(key, z, DICE_COUNT * word + which);
}

/* The side, 1 or -1, to which a pair of rows moves its grains first. */
static inline int first_side(uint64_t key, int z) {
    return roll(~key, z, 0) & 1 ? 1 : -1;
}

/* Some cell of a run of water, counted back from its end at x. */
static inline int pick_in_run(uint64_t key, int z, int x, int length) {
    return (int)((roll(~key, z, x + 1) >> 32) * (uint64_t)length >> 32);
}

#endif
