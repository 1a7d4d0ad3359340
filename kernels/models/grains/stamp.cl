#include "models/grains/rows.cl"

INLINE bool stamp_covers(const GrainStamp *stamp, int x, int z) {
    const long u = stamp->start[0] + stamp->per_x[0] * x + stamp->per_z[0] * z;
    const long v = stamp->start[1] + stamp->per_x[1] * x + stamp->per_z[1] * z;
    return min(u, v) >= -STAMP_UNIT && max(u, v) < STAMP_UNIT &&
           (!stamp->is_round || u * u + v * v <= (long)STAMP_UNIT * STAMP_UNIT);
}

/* The cells of a word that it leaves as they are. */
INLINE ulong spared(const GrainStamp *stamp, global const Word *word) {
    if (stamp->trait != SAND && stamp->trait != WATER) {
        return stamp->trait == WALL ? word->is[WALL]
                                    : empty_in(word) | (word->is[WALL] & word->is[FIXED]);
    }
    return stamp->replaces ? word->is[WALL] : ~empty_in(word);
}

INLINE uint fresh_cell(const GrainStamp *stamp, ulong dice) {
    const uint shade = stamp->trait == SAND ? stamp->shade + dice % (SHADE_COUNT / 2) : 0;
    return stamp->trait < 0 ? 0
                            : 1 << stamp->trait | (stamp->trait != WALL) << LOOSE | shade << SHADE;
}

/* An item for each of its rows. */
kernel void stamp_grains(Board board, global Word *cells, global uchar *stirred, GrainStamp stamp) {
    const int z = stamp.z + (int)get_global_id(0);
    for (int x = stamp.x; z < stamp.z + stamp.height && x < stamp.x + stamp.width; x++) {
        global Word *word = cells + z * board.words + x / WORD_CELLS;
        const ulong dice = roll(stamp.key, z, x);
        if (!(spared(&stamp, word) & bit_of(x)) && stamp_covers(&stamp, x - stamp.x, z - stamp.z) &&
            (int)((dice >> 32) % STAMP_UNIT) >= stamp.gaps) {
            put_cell(word, x, fresh_cell(&stamp, dice));
            stirred[z] = STIRRED;
        }
    }
}
