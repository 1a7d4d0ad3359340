/* Rows of cells, 64 to a word: masks of what they hold, searches along them, and swaps. */
#ifndef MODELS_GRAINS_ROWS_CL
#define MODELS_GRAINS_ROWS_CL

#include "grid/grid.cl"
#include "models/grains/shared.h"

/* A work item owns two rows, one on the other, so none can race another. */
typedef struct Pair {
    Board board;
    global Word *upper;
    global Word *lower;
    int z, lower_z;
    ulong key;
} Pair;

INLINE Pair pair_at(Board board, global Word *cells, int z, ulong key) {
    const int lower_z = z > 0 ? z - 1 : board.height - (board.end == SIDE_WRAPS);
    const Pair pair = {board, cells + z * board.words, cells + lower_z * board.words, z, lower_z,
                       key};
    return pair;
}

INLINE ulong grains_in(global const Word *word) {
    return word->is[SAND] | word->is[WATER];
}

INLINE ulong empty_in(global const Word *word) {
    return ~(grains_in(word) | word->is[WALL]);
}

/* What bears a load, and stops the wind. */
INLINE ulong firm_in(global const Word *word) {
    return ~(empty_in(word) | word->is[LOOSE]);
}

/* What sand can move through. */
INLINE ulong fluid_in(global const Word *word) {
    return ~(word->is[SAND] | word->is[WALL]);
}

INLINE ulong bit_of(int x) {
    return 1UL << (x & (WORD_CELLS - 1));
}

/* Of a mask with some bit set: the first that is met going towards `side`. */
INLINE int first_bit(ulong mask, int side) {
    return WORD_CELLS - 1 - (int)clz(side > 0 ? mask & -mask : mask);
}

/* The cells of a word from x to `end`, both included. */
INLINE ulong span_in(int word, int x, int end) {
    const int low = max(min(x, end) - word * WORD_CELLS, 0);
    const int high = min(max(x, end) - word * WORD_CELLS, WORD_CELLS - 1);
    return ~0UL << low & ~0UL >> (WORD_CELLS - 1 - high);
}

/* Exchanges the cells of a mask in one word with those `shift` bits further round in another. */
INLINE void swap_cells(global Word *from, global Word *to, ulong mask, int shift) {
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        const ulong differ = (from->is[trait] ^ rotate(to->is[trait], (ulong)-shift)) & mask;
        from->is[trait] ^= differ;
        to->is[trait] ^= rotate(differ, (ulong)shift);
    }
}

INLINE void swap_cell(global Word *from, int x, global Word *to, int to_x) {
    swap_cells(from + x / WORD_CELLS, to + to_x / WORD_CELLS, bit_of(x), to_x - x);
}

INLINE uint cell_in(global const Word *word, int x) {
    uint cell = 0;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        cell |= (uint)(word->is[trait] >> (x & (WORD_CELLS - 1)) & 1) << trait;
    }
    return cell;
}

INLINE void put_cell(global Word *word, int x, uint cell) {
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        word->is[trait] = (word->is[trait] & ~bit_of(x)) | (cell >> trait & 1 ? bit_of(x) : 0);
    }
}

#endif
