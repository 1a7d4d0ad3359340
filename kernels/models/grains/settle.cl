/* The rules of still air, for a pair of rows. src/models/grains/reference.c spells them out cell by
 * cell.
 *
 * The rules that look sideways are tried towards one side and then the other, in random order. Each
 * goes along the rows against that side, so the two are exact mirrors. */
#include "models/grains/rows.cl"

typedef enum Sought {
    PROP,          /* a firm grain in the lower row */
    ROOM_FOR_SAND, /* fluid in both rows */
    CURTAIN,       /* loose sand in the lower row, under nothing firm */
    CURTAIN_END,   /* nothing loose in the lower row */
    HOLE,          /* empty in both */
    SHELF_END,     /* water in the upper row cannot lie there, or pass */
    GAP,           /* empty in the lower row */
    RUN_END,       /* no water in the lower row */
    LOAD           /* firm water in the upper row */
} Sought;

INLINE ulong mask_of(const Pair *pair, Sought sought, int word) {
    if (word < 0 || word >= pair->board.words) {
        return 0;
    }
    global const Word *upper = pair->upper + word;
    global const Word *lower = pair->lower + word;
    switch (sought) {
    case PROP:
        return grains_in(lower) & ~lower->is[LOOSE];
    case ROOM_FOR_SAND:
        return fluid_in(upper) & fluid_in(lower);
    case CURTAIN:
        return ~firm_in(upper) & lower->is[SAND] & lower->is[LOOSE];
    case CURTAIN_END:
        return ~lower->is[LOOSE];
    case HOLE:
        return empty_in(upper) & empty_in(lower);
    case SHELF_END:
        return ~(fluid_in(upper) & firm_in(lower));
    case GAP:
        return empty_in(lower);
    case RUN_END:
        return ~lower->is[WATER];
    default:
        return upper->is[WATER] & ~upper->is[LOOSE];
    }
}

INLINE bool is_at(const Pair *pair, Sought sought, int x) {
    return x >= 0 && mask_of(pair, sought, x / WORD_CELLS) & bit_of(x);
}

/* The cells of a word that have such a neighbour on that side. */
INLINE ulong beside(const Pair *pair, Sought sought, int word, int side) {
    const ulong here = mask_of(pair, sought, word);
    const ulong next = mask_of(pair, sought, word + side);
    const ulong edge = bit_of(side > 0 ? 0 : WORD_CELLS - 1);
    return rotate((here & ~edge) | (next & edge), (ulong)-side);
}

/* The first such cell on the way from x towards `side` as far as `last`; else the one after that.
 */
INLINE int search(const Pair *pair, Sought sought, int x, int last, int side) {
    for (int word = x / WORD_CELLS; word != last / WORD_CELLS + side; word += side) {
        const ulong found = mask_of(pair, sought, word) & span_in(word, x, last);
        if (found) {
            return word * WORD_CELLS + first_bit(found, side);
        }
    }
    return last + side;
}

INLINE int last_cell(const Pair *pair, int side) {
    return side > 0 ? pair->board.words * WORD_CELLS - 1 : 0;
}

INLINE int last_word(const Pair *pair, int side) {
    return last_cell(pair, side) / WORD_CELLS;
}

/* Grains fall, sand sinks and lifted sand rises. Returns the cells that are not at rest. */
INLINE ulong fall(const Pair *pair, int word) {
    global Word *upper = pair->upper + word;
    global Word *lower = pair->lower + word;
    upper->is[RISING] &= pair->z == pair->board.height - 1 ? 0 : ~0UL;
    const ulong heavy = grains_in(upper) & ~upper->is[RISING];
    const ulong jammed = heavy & lower->is[LOOSE];
    const ulong propped =
        jammed ? jammed & (beside(pair, PROP, word, -1) | beside(pair, PROP, word, 1)) : 0;
    const ulong loose = (heavy & ~firm_in(lower) & ~propped) | upper->is[RISING];
    const ulong over_air = heavy & empty_in(lower);
    const ulong over_water = heavy & upper->is[SAND] & lower->is[WATER] & ~lower->is[LOOSE];
    const ulong was_loose = upper->is[LOOSE];
    const ulong restless = over_air | over_water | lower->is[RISING];
    upper->is[LOOSE] = loose;
    if (restless) {
        const ulong one_in_two = dice_of(pair->key, pair->z, word, DICE_FIRST);
        const ulong one_in_four = one_in_two & dice_of(pair->key, pair->z, word, DICE_SECOND);
        const ulong one_in_eight = one_in_four & dice_of(pair->key, pair->z, word, DICE_THIRD);
        const ulong hesitant = (was_loose | upper->is[SAND]) & one_in_four;
        lower->is[RISING] &= empty_in(upper) & ~one_in_eight;
        swap_cells(upper, lower,
                   (over_air & ~hesitant) | (over_water & one_in_two) | lower->is[RISING], 0);
    }
    return restless | (loose ^ was_loose);
}

INLINE ulong may_slide(global const Word *upper, global const Word *lower) {
    return upper->is[SAND] & ~upper->is[LOOSE] & firm_in(lower) & ~lower->is[WATER];
}

/* Sand slides down a diagonal if the cell beside it is no obstacle either. */
INLINE bool slide(const Pair *pair, int word, int side) {
    global Word *upper = pair->upper + word;
    const ulong sliders =
        may_slide(upper, pair->lower + word) & beside(pair, ROOM_FOR_SAND, word, side);
    const ulong leaver = sliders & bit_of(side > 0 ? WORD_CELLS - 1 : 0);
    if (sliders != leaver) {
        swap_cells(upper, pair->lower + word, sliders ^ leaver, side);
    }
    if (leaver) {
        swap_cells(upper, pair->lower + word + side, leaver, side);
    }
    return sliders != 0;
}

/* The grain lands loose, as what is under it is not known here. */
INLINE void move_down(const Pair *pair, int x, int to_x) {
    swap_cell(pair->upper, x, pair->lower, to_x);
    pair->lower[to_x / WORD_CELLS].is[LOOSE] |= bit_of(to_x);
}

/* Sand goes through a curtain of falling grains, which would otherwise hold up a cliff. */
INLINE bool pass_curtain(const Pair *pair, int x, int side) {
    const int beyond = search(pair, CURTAIN_END, x + side, last_cell(pair, side), side);
    const bool passes = is_at(pair, HOLE, beyond);
    if (passes) {
        move_down(pair, x, beyond);
    }
    return passes;
}

/* All the water on a shelf moves a cell towards its brink, however far off, and the first drop goes
 * over. If the other end is a brink too, that has the other half. */
INLINE bool drain_shelf(const Pair *pair, int brink, int side) {
    const int end = search(pair, SHELF_END, brink, last_cell(pair, -side), -side);
    const bool is_shared = end >= 0 && end < pair->board.width &&
                           empty_in(pair->upper + end / WORD_CELLS) &
                               ~firm_in(pair->lower + end / WORD_CELLS) & bit_of(end);
    const int last = brink - side * (((brink - end) * side - 1) >> is_shared);
    bool moved = pair->upper[brink / WORD_CELLS].is[WATER] & bit_of(brink);
    if (moved) {
        move_down(pair, brink, brink + side);
    }
    for (int word = brink / WORD_CELLS; word != last / WORD_CELLS - side; word -= side) {
        global Word *upper = pair->upper + word;
        const ulong water = upper->is[WATER] & span_in(word, brink, last);
        moved |= water != 0;
        upper->is[WATER] &= ~water;
        upper->is[LOOSE] &= ~water;
        const ulong leaver = water & bit_of(side > 0 ? WORD_CELLS - 1 : 0);
        upper->is[WATER] |= rotate(water ^ leaver, (ulong)side);
        if (leaver) {
            upper[side].is[WATER] |= rotate(leaver, (ulong)side);
        }
    }
    return moved;
}

/* Water that lies on a run of water presses it out at its end. The drop is taken from anywhere
 * along the run, so that a deep heap spreads as a whole, and not just at its surface. */
INLINE bool press_run(const Pair *pair, int end, int side) {
    const int first = search(pair, RUN_END, end, last_cell(pair, -side), -side) + side;
    const int pick = end - side * pick_in_run(pair->key, pair->z, end, (end - first) * side + 1);
    int drop = search(pair, LOAD, pick, first, -side);
    if (drop == first - side) {
        drop = search(pair, LOAD, pick, end, side);
    }
    if (drop != end + side) {
        move_down(pair, drop, end + side);
    }
    return drop != end + side;
}

/* The runs of water that may bear a load: those that do in this word, or come into it. */
INLINE ulong loaded_runs(const Pair *pair, int word, int side) {
    ulong run = pair->lower[word].is[WATER];
    ulong found = run & (mask_of(pair, LOAD, word) | bit_of(side > 0 ? 0 : WORD_CELLS - 1));
    for (int reach = 1; found && reach < WORD_CELLS; reach *= 2) {
        found |= run & (side > 0 ? found << reach : found >> reach);
        run &= side > 0 ? run << reach : run >> reach;
    }
    return found;
}

typedef enum Rule { PASS_CURTAINS, DRAIN_SHELVES, PRESS_RUNS } Rule;

/* These rules search. The few places where they may apply are found first, a word at a time. */
INLINE bool apply(const Pair *pair, Rule rule, int word, int side) {
    ulong places =
        rule == PASS_CURTAINS
            ? may_slide(pair->upper + word, pair->lower + word) & beside(pair, CURTAIN, word, side)
        : rule == DRAIN_SHELVES ? ~mask_of(pair, SHELF_END, word) & beside(pair, HOLE, word, side)
                                : loaded_runs(pair, word, side) & beside(pair, GAP, word, side);
    bool moved = false;
    while (places) {
        const int x = word * WORD_CELLS + first_bit(places, -side);
        places ^= bit_of(x);
        moved |= rule == PASS_CURTAINS   ? pass_curtain(pair, x, side)
                 : rule == DRAIN_SHELVES ? drain_shelf(pair, x, side)
                                         : press_run(pair, x, side);
    }
    return moved;
}

/* Between periodic sides, a grain slides from one end of the row to the other. */
INLINE bool slide_round(const Pair *pair, int side) {
    const int x = side > 0 ? pair->board.width - 1 : 0;
    const int to_x = pair->board.width - 1 - x;
    global const Word *upper = pair->upper + x / WORD_CELLS;
    global const Word *lower = pair->lower + x / WORD_CELLS;
    const bool slides = (may_slide(upper, lower) & bit_of(x) && is_at(pair, ROOM_FOR_SAND, to_x)) ||
                        (upper->is[WATER] & firm_in(lower) & bit_of(x) && is_at(pair, HOLE, to_x));
    if (slides) {
        swap_cell(pair->upper, x, pair->lower, to_x);
    }
    return slides;
}

#define FOR_WORDS_AGAINST(word, pair, side)                                           \
    for (int word = last_word(pair, side); word != last_word(pair, -(side)) - (side); \
         word -= (side))

INLINE bool move_sideways(const Pair *pair, int side, bool has_sand, bool has_water) {
    bool moved = false;
    if (has_sand) {
        FOR_WORDS_AGAINST(word, pair, side) {
            moved |= slide(pair, word, side);
        }
        FOR_WORDS_AGAINST(word, pair, side) {
            moved |= apply(pair, PASS_CURTAINS, word, side);
        }
    }
    if (has_water) {
        FOR_WORDS_AGAINST(word, pair, side) {
            moved |= apply(pair, DRAIN_SHELVES, word, side);
        }
        FOR_WORDS_AGAINST(word, pair, side) {
            moved |= apply(pair, PRESS_RUNS, word, side);
        }
    }
    return moved | (pair->board.left == SIDE_WRAPS && slide_round(pair, side));
}

/* An item for every other row from `first` up to `end`, with the row below it. */
kernel void settle_grains(Board board, global Word *cells, global uchar *stirred, int first,
                          int end, uint seed, uint tick) {
    const int z = first + 2 * (int)get_global_id(0);
    if (z >= end) {
        return;
    }
    const Pair pair = pair_at(board, cells, z, tick_key(seed, tick));
    if (!(stirred[z] | stirred[pair.lower_z])) {
        return;
    }
    ulong restless = 0;
    ulong sand = 0;
    ulong water = 0;
    for (int word = 0; word < board.words; word++) {
        restless |= fall(&pair, word);
        sand |= may_slide(pair.upper + word, pair.lower + word);
        water |= pair.upper[word].is[WATER] | pair.lower[word].is[WATER];
    }
    int side = first_side(pair.key, z);
    for (int turn = 0; turn < 2; turn++, side = -side) {
        restless |= move_sideways(&pair, side, sand != 0, water != 0);
    }
    for (int word = 0; z == 0 && board.end == SIDE_OPEN && word < board.words; word++) {
        for (int trait = 0; trait < TRAIT_COUNT; trait++) {
            pair.lower[word].is[trait] &= pair.lower[word].is[WALL];
        }
    }
    stirred[z] = restless ? STIRRED : max(stirred[z] - 1, 0);
    stirred[pair.lower_z] = restless ? STIRRED : max(stirred[pair.lower_z] - 1, 0);
}
