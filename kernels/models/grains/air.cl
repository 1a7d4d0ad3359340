/* The grains in the wind's way, and the wind in theirs. */
#include "grid/random.cl"
#include "grid/sample.cl"
#include "models/grains/rows.cl"

/* How far over the surface, in the wind's cells, the speed that lifts sand is taken. */
#define LIFTING_HEIGHT 2.0f

/* The chance in a tick that a bare grain is lifted, by wind at twice the threshold. */
#define LIFTING_CHANCE 0.15f

/* Cells a tick that loose sand drifts in wind at the threshold, and at the most. */
#define DRIFT 1.0f
#define FASTEST_DRIFT 6.0f

/* Whether anything firm is on the way to (x, z) from `detail` cells back along an axis. */
INLINE bool is_barred(Board board, global const Word *cells, int x, int z, int detail, int axis) {
    ulong firm = 0;
    for (int back = 0; back <= detail; back++) {
        const int column = axis == AXIS_X ? max(x - back, 0) : x;
        const int row = axis == AXIS_X ? z : z - back;
        firm |= firm_in(cells + row * board.words + column / WORD_CELLS) & bit_of(column);
    }
    return firm != 0;
}

/* A face is stopped if the line between its two cells' centres is barred, so the thinnest wall
 * counts. The projection that follows sends the air round, as for moving solids. Closing the faces
 * instead would leave the wind no way past a dam. */
kernel void stop_air(Layout grid, global float *u, global float *w, Board board,
                     global const Word *cells, int detail, float most) {
    if (!item_is_within(grid.size[AXIS_X], 1, grid.size[AXIS_Z])) {
        return;
    }
    const int3 cell = item_of_box();
    const int x = cell.x * detail + detail / 2;
    const int z = cell.z * detail + detail / 2;
    const Index i = at_cell(grid, cell);
    if ((cell.x > 0 || grid.periodic[AXIS_X]) && is_barred(board, cells, x, z, detail, AXIS_X)) {
        u[i] -= clamp(u[i], -most, most);
    }
    if (cell.z > 0 && is_barred(board, cells, x, z, detail, AXIS_Z)) {
        w[i] -= clamp(w[i], -most, most);
    }
}

typedef struct Air {
    Layout grid;
    global const float *u, *w;
    float detail;
    float threshold; /* m/s */
} Air;

/* In thresholds, at a height in the wind's cells over a fine cell. */
INLINE float2 wind_over(const Air *air, int x, int z, float height) {
    const float3 place =
        (float3)((x + 0.5f) / air->detail, 0.5f, (z + 0.5f) / air->detail + height);
    const float2 wind = sample_wind(air->grid, air->u, 0, air->w, place).xz / air->threshold;
    return isfinite(wind.x + wind.y) ? wind : (float2)0;
}

INLINE float chance_of(const Pair *pair, int z, int x) {
    return unit_of((uint)roll(pair->key + 1, z, x));
}

/* Bare sand is lifted by the excess of the wind's stress, and loose sand by an updraught. */
INLINE bool lift(const Pair *pair, const Air *air, int word) {
    global Word *lower = pair->lower + word;
    ulong lifted = 0;
    for (ulong bare = lower->is[SAND] & ~lower->is[RISING] & empty_in(pair->upper + word); bare;
         bare &= bare - 1) {
        const int x = word * WORD_CELLS + first_bit(bare, 1);
        const bool is_loose = lower->is[LOOSE] & bit_of(x);
        const float2 wind = wind_over(air, x, pair->lower_z, is_loose ? 0 : LIFTING_HEIGHT);
        const float excess = is_loose ? wind.y * fabs(wind.y) - 1 : dot(wind, wind) - 1;
        lifted |=
            chance_of(pair, pair->lower_z, -1 - x) < LIFTING_CHANCE * excess / 3 ? bit_of(x) : 0;
    }
    lower->is[RISING] |= lifted;
    lower->is[LOOSE] |= lifted;
    return lifted != 0;
}

/* Where a grain comes to, past nothing but air; outside the row if it has left by an open side. */
INLINE int drift_from(Board board, global const Word *row, int x, int cells, int side) {
    for (; cells > 0; cells--) {
        const bool leaves = x == (side > 0 ? board.width - 1 : 0);
        const int beyond = side > 0 ? board.right : board.left;
        const int next = leaves && beyond == SIDE_WRAPS ? board.width - 1 - x : x + side;
        if (leaves && beyond != SIDE_WRAPS) {
            return beyond == SIDE_OPEN ? next : x;
        }
        if (!(empty_in(row + next / WORD_CELLS) & bit_of(next))) {
            break;
        }
        x = next;
    }
    return x;
}

/* Moves the loose sand that the wind takes towards `side`, the foremost first. */
INLINE bool drift(const Pair *pair, const Air *air, global Word *row, int z, int side) {
    bool moved = false;
    for (int count = 0; count < pair->board.words; count++) {
        const int word = side > 0 ? pair->board.words - 1 - count : count;
        for (ulong flying = row[word].is[SAND] & row[word].is[LOOSE]; flying;) {
            const int x = word * WORD_CELLS + first_bit(flying, -side);
            flying ^= bit_of(x);
            const float pace = fmin(DRIFT * side * wind_over(air, x, z, 0).x, FASTEST_DRIFT);
            const int to_x = drift_from(pair->board, row, x,
                                        (int)(fmax(pace, 0.0f) + chance_of(pair, z, x)), side);
            if (to_x < 0 || to_x >= pair->board.width) {
                put_cell(row + word, x, 0);
            } else if (to_x != x) {
                swap_cell(row, x, row, to_x);
            }
            moved |= to_x != x;
        }
    }
    return moved;
}

/* An item for every other row from `first`, with the row below it. */
kernel void blow_grains(Board board, global Word *cells, global uchar *stirred, Layout grid,
                        global const float *u, global const float *w, int detail, float threshold,
                        int first, uint seed, uint tick) {
    const int z = first + 2 * (int)get_global_id(0);
    if (z >= board.height) {
        return;
    }
    const Pair pair = pair_at(board, cells, z, tick_key(seed, tick));
    const Air air = {grid, u, w, detail, threshold};
    bool moved = false;
    for (int word = 0; word < board.words; word++) {
        moved |= lift(&pair, &air, word);
    }
    for (int turn = 0; turn < 4; turn++) {
        const int row = z - turn / 2;
        moved |= drift(&pair, &air, cells + row * board.words, row, turn % 2 ? 1 : -1);
    }
    if (moved) {
        stirred[z] = stirred[z - 1] = STIRRED;
    }
}
