/* Snowfall as its mean, with no flakes. Snow that falls at one speed through air that cannot be
 * compressed is equally dense wherever that takes it, so it lands evenly. Only overhangs cast a
 * shadow, which the wind carries off and mixes. */
#include "models/snow/scalar.cl"
#include "models/snow/surface.cl"

/* A Jacobi sweep for the share of the snow that the air lacks. */
kernel void relax_shadow(Layout grid, OUT(float) next, IN(float) shadow, AIRFLOW) {
    const Index i = item_of_faces(grid);
#define INWARDS(side) rates_through(grid, THAT_AIRFLOW, side, i).backward
#define BROUGHT(side) (INWARDS(side) * shadow[cell_across(grid, side, i)])
    const float ceiling = settling * larger(-floor_area(grid, open_z, i), 0);
    next[i] = only_if(roles[i] & AIR_IS_OWN, (SUM_OVER_SIDES(BROUGHT) + ceiling) /
                                                 (SUM_OVER_SIDES(INWARDS) + ceiling + 1e-12f));
}

kernel void read_shadow(Layout grid, global SurfaceWind *winds, global const Surface *surfaces,
                        int count, IN(float) shadow, IN(uchar) open_z) {
    const size_t index = get_global_id(0);
    if (index >= (size_t)count) {
        return;
    }
    global const Surface *here = surfaces + index;
    float2 sum = 0;
    for (int z = (int)here->height; z < min((int)here->height + 2, here->ceiling); z++) {
        const Index i = at(grid, here->cell[AXIS_X], here->cell[AXIS_Y], z);
        sum += fmax(floor_area(grid, open_z, i), 0.0f) * (float2)(shadow[i], 1);
    }
    winds[index].shelter = sum.y > 0 ? sum.x / sum.y : here->ceiling < grid.size[AXIS_Z];
}

/* `units` fall on each column. What a shadow takes from one has left it, and what gets under an
 * overhang has blown in. */
kernel void let_fall(Layout grid, global Surface *surfaces, int count,
                     global const SurfaceWind *winds, global uint *counters, float units,
                     uint seed) {
    const int first = get_global_id(0) * SURFACES_PER_READER;
    const float dither = unit_of(scramble(seed));
    const uint whole = units + dither;
    ulong fallen = 0;
    ulong left = 0;
    ulong blown_in = 0;
    for (int index = first; index < min(first + SURFACES_PER_READER, count); index++) {
        const uint landed = min((uint)(units * (1 - winds[index].shelter) + dither), whole);
        const bool is_under_sky = surfaces[index].ceiling == grid.size[AXIS_Z];
        surfaces[index].deposits += landed;
        fallen += is_under_sky ? whole : 0;
        left += is_under_sky ? whole - landed : 0;
        blown_in += is_under_sky ? 0 : landed;
    }
    book(counters, ACCOUNT_FALLEN, fallen);
    book(counters, ACCOUNT_LEFT, left);
    book(counters, ACCOUNT_BLOWN_IN, blown_in);
}
