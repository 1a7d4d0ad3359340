/* The picture of the grains. Colours are sRGB, from 0 to 255. */
#include "models/grains/rows.cl"

typedef struct Sight {
    Board board;
    global const Word *cells;
    int x, z;
} Sight;

INLINE bool has_above(const Sight *sight, int rows, int trait) {
    const int z = sight->z + rows;
    return z >= 0 && z < sight->board.height &&
           sight->cells[z * sight->board.words + sight->x / WORD_CELLS].is[trait] &
               bit_of(sight->x);
}

/* From 0 at the surface of a material to 1 deep in it. */
INLINE float depth_in(const Sight *sight, int trait) {
    enum { SOUNDINGS = 8 };
    int found = 0;
    while (found < SOUNDINGS && has_above(sight, 1 + found * (found + 1) / 2, trait)) {
        found++;
    }
    return (float)found / SOUNDINGS;
}

INLINE float3 sand_colour(const Sight *sight, uint cell) {
    const float3 dry = mix((float3)(186, 128, 66), (float3)(250, 222, 160),
                           (float)(cell >> SHADE) / (SHADE_COUNT - 1));
    const bool is_wet =
        has_above(sight, 1, WATER) || has_above(sight, 2, WATER) || has_above(sight, 4, WATER);
    return dry * (is_wet ? 0.7f : cell & 1 << LOOSE ? 1 : 1 - 0.14f * depth_in(sight, SAND));
}

INLINE float3 water_colour(const Sight *sight, uint cell) {
    const float depth = cell & 1 << LOOSE ? 0.15f : depth_in(sight, WATER);
    return mix((float3)(120, 200, 250), (float3)(26, 92, 186), sqrt(depth));
}

/* Bricks of 8 by 4 cells. */
INLINE float3 wall_colour(const Sight *sight) {
    const int along = sight->x + sight->z / 4 % 2 * 4;
    const bool is_joint = sight->z % 4 == 0 || along % 8 == 0;
    const float tone = is_joint ? 0.74f : 0.9f + 0.03f * (roll(0, sight->z / 4, along / 8) % 8);
    return (float3)(132, 138, 154) * (has_above(sight, 1, WALL) ? tone : 1.2f);
}

kernel void paint_grains(Board board, global const Word *cells, global uchar4 *texels) {
    if (!item_is_within(board.width, board.height, 1)) {
        return;
    }
    const Sight sight = {board, cells, (int)get_global_id(0), (int)get_global_id(1)};
    global const Word *word = cells + sight.z * board.words + sight.x / WORD_CELLS;
    float4 colour = 0;
    if (~empty_in(word) & ~(word->is[WALL] & word->is[FIXED]) & bit_of(sight.x)) {
        const uint cell = cell_in(word, sight.x);
        colour = (float4)(cell & 1 << SAND    ? sand_colour(&sight, cell)
                          : cell & 1 << WATER ? water_colour(&sight, cell)
                                              : wall_colour(&sight),
                          255);
    }
    texels[sight.z * board.width + sight.x] = convert_uchar4(colour);
}
