#include "models/grains/reference.h"

#include <stdbool.h>
#include <string.h>

enum {
    IS_SAND = 1 << SAND,
    IS_WATER = 1 << WATER,
    IS_WALL = 1 << WALL,
    IS_LOOSE = 1 << LOOSE,
    IS_RISING = 1 << RISING,
};

typedef struct Pair {
    uint8_t *upper;
    uint8_t *lower;
    int width;
    int z;
    uint64_t key;
} Pair;

static bool is_firm(uint8_t cell) {
    return cell && !(cell & IS_LOOSE);
}

static bool is_fluid(uint8_t cell) {
    return !(cell & (IS_SAND | IS_WALL));
}

static bool is_inside(const Pair *pair, int x) {
    return x >= 0 && x < pair->width;
}

static void swap(uint8_t *a, uint8_t *b) {
    const uint8_t kept = *a;
    *a = *b;
    *b = kept;
}

/* True once in 2, 4 or 8 times, for 1, 2 or 3 tosses. */
static bool wins(const uint64_t dice[DICE_COUNT], int x, int tosses) {
    uint64_t heads = dice[0];
    for (int toss = 1; toss < tosses; toss++) {
        heads &= dice[toss];
    }
    return heads >> x % WORD_CELLS & 1;
}

static bool is_prop(const Pair *pair, int x) {
    return is_inside(pair, x) && is_firm(pair->lower[x]) && !(pair->lower[x] & IS_WALL);
}

/* A grain on a loose one is held by those on its diagonals. Otherwise a pillar would be left
 * standing over an outlet, as grains from the sides took all the room that came free. */
static bool is_borne(const Pair *pair, int x) {
    return is_firm(pair->lower[x]) ||
           (pair->lower[x] && (is_prop(pair, x - 1) || is_prop(pair, x + 1)));
}

/* Sand, and water that is in the air already, hesitate now and then, or they would fall in stripes.
 */
static void fall(const Pair *pair, bool is_top) {
    uint64_t dice[DICE_COUNT] = {0};
    for (int x = 0; x < pair->width; x++) {
        for (int which = 0; x % WORD_CELLS == 0 && which < DICE_COUNT; which++) {
            dice[which] = dice_of(pair->key, pair->z, x / WORD_CELLS, which);
        }
        uint8_t upper = is_top ? pair->upper[x] & ~IS_RISING : pair->upper[x];
        uint8_t lower = pair->lower[x];
        bool swaps = false;
        if (upper & (IS_SAND | IS_WATER) && !(upper & IS_RISING)) {
            swaps = lower ? upper & IS_SAND && lower == IS_WATER && wins(dice, x, 1)
                          : !(upper & (IS_SAND | IS_LOOSE) && wins(dice, x, 2));
            upper = is_borne(pair, x) ? upper & ~IS_LOOSE : upper | IS_LOOSE;
        }
        if (lower & IS_RISING) {
            swaps = !upper && !wins(dice, x, 3);
            lower = swaps ? lower : lower & ~IS_RISING;
        }
        pair->upper[x] = swaps ? lower : upper;
        pair->lower[x] = swaps ? upper : lower;
    }
}

static bool may_slide(const Pair *pair, int x) {
    return (pair->upper[x] & (IS_SAND | IS_LOOSE)) == IS_SAND && is_firm(pair->lower[x]) &&
           !is_fluid(pair->lower[x]);
}

static bool sand_slides(const Pair *pair, int x, int to_x) {
    return may_slide(pair, x) && is_fluid(pair->upper[to_x]) && is_fluid(pair->lower[to_x]);
}

static void move_down(const Pair *pair, int x, int to_x) {
    pair->lower[to_x] = pair->upper[x] | IS_LOOSE;
    pair->upper[x] = 0;
}

static bool is_hole(const Pair *pair, int x) {
    return !pair->upper[x] && !pair->lower[x];
}

static void pass_curtain(const Pair *pair, int x, int side) {
    int beyond = x + side;
    if (is_firm(pair->upper[beyond]) || !(pair->lower[beyond] & IS_SAND)) {
        return;
    }
    while (is_inside(pair, beyond) && pair->lower[beyond] & IS_LOOSE) {
        beyond += side;
    }
    if (is_inside(pair, beyond) && is_hole(pair, beyond)) {
        move_down(pair, x, beyond);
    }
}

static bool is_shelf(const Pair *pair, int x) {
    return is_inside(pair, x) && is_firm(pair->lower[x]) && is_fluid(pair->upper[x]);
}

static void drain_shelf(const Pair *pair, int brink, int side) {
    int length = 1;
    while (is_shelf(pair, brink - side * length)) {
        length++;
    }
    const int end = brink - side * length;
    if (is_inside(pair, end) && !pair->upper[end] && !is_firm(pair->lower[end])) {
        length = (length + 1) / 2;
    }
    if (pair->upper[brink]) {
        move_down(pair, brink, brink + side);
    }
    for (int x = brink - side; x != brink - side * length; x -= side) {
        pair->upper[x + side] = pair->upper[x] & IS_WATER;
        pair->upper[x] = 0;
    }
}

static void press_run(const Pair *pair, int end, int side) {
    int first = end;
    while (is_inside(pair, first - side) && pair->lower[first - side] & IS_WATER) {
        first -= side;
    }
    const int pick = end - side * pick_in_run(pair->key, pair->z, end, (end - first) * side + 1);
    int drop = pick;
    while (drop != first && pair->upper[drop] != IS_WATER) {
        drop -= side;
    }
    if (pair->upper[drop] != IS_WATER) {
        for (drop = pick; drop != end && pair->upper[drop] != IS_WATER;) {
            drop += side;
        }
    }
    if (pair->upper[drop] == IS_WATER) {
        move_down(pair, drop, end + side);
    }
}

static void move_sideways(const Pair *pair, int side, bool wraps) {
    const int last = side > 0 ? pair->width - 1 : 0;
    const int first = pair->width - 1 - last;
    for (int x = last - side; x != first - side; x -= side) {
        if (sand_slides(pair, x, x + side)) {
            swap(&pair->upper[x], &pair->lower[x + side]);
        }
    }
    for (int x = last - side; x != first - side; x -= side) {
        if (may_slide(pair, x)) {
            pass_curtain(pair, x, side);
        }
    }
    for (int x = last - side; x != first - side; x -= side) {
        if (is_shelf(pair, x) && is_hole(pair, x + side)) {
            drain_shelf(pair, x, side);
        }
    }
    for (int x = last - side; x != first - side; x -= side) {
        if (pair->lower[x] & IS_WATER && !pair->lower[x + side]) {
            press_run(pair, x, side);
        }
    }
    if (wraps && (sand_slides(pair, last, first) ||
                  (pair->upper[last] && is_shelf(pair, last) && is_hole(pair, first)))) {
        swap(&pair->upper[last], &pair->lower[first]);
    }
}

void grains_reference_tick(const Board *board, uint8_t *cells, uint32_t seed, uint32_t tick) {
    const size_t width = (size_t)board->width;
    const int under_all = board->height - (board->end == SIDE_WRAPS);
    memset(cells + width * board->height, board->end == SIDE_OPEN ? 0 : IS_WALL, width);
    for (int phase = 0; phase < 2; phase++) {
        for (int z = phase; z < board->height; z += 2) {
            const Pair pair = {cells + width * z, cells + width * (z > 0 ? z - 1 : under_all),
                               board->width, z, tick_key(seed, tick)};
            const int side = first_side(pair.key, z);
            fall(&pair, z == board->height - 1);
            move_sideways(&pair, side, board->left == SIDE_WRAPS);
            move_sideways(&pair, -side, board->left == SIDE_WRAPS);
        }
    }
}
