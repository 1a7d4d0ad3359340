/* What a frame shows, in metres from the domain's lowest corner, and what probes measure. */
#include "frame/air.cl"
#include "frame/placement.cl"
#include "grid/random.cl"
#include "models/snow/followed.cl"
#include "models/snow/marks.cl"
#include "models/snow/shared.h"

/* A finer level has more flakes in a volume. They thin out towards the level round it. */
INLINE float share_shown(FlakeSample sample, float3 position) {
    const float3 room = vload3(0, sample.size) - position;
    const float inset = fmin(fmin(fmin(position.x, position.y), fmin(room.x, room.y)), room.z);
    return mix(sample.at_edges, 1, clamp(inset / sample.ramp, 0.0f, 1.0f));
}

/* A flake keeps its place among those shown, and its size, however the slots are sorted. */
kernel void show_flakes(global float4 *shown, FlakeSample sample, LevelPlacement placement,
                        global const Flake *flakes, global const uint *strayed, uint capacity) {
    const uint slot = get_global_id(0) * sample.level_count + sample.level;
    if (slot < (uint)sample.count) {
        const uint home = first_slot_of(get_global_id(0), capacity);
        const Flake flake = flakes[home + strayed[get_global_id(0)]];
        const float3 position = (float3)(flake.x, flake.y, flake.z);
        const bool is_shown =
            flake.amount && !is_covered(placement, position) &&
            (sample.level == 0 || unit_of(hash_of(home, 1)) < share_shown(sample, position));
        shown[sample.first + slot] = (float4)(point_out_of(placement.own, position),
                                              is_shown ? 1 - unit_of(scramble(home)) : 0);
    }
}

/* Arrows stand at cell centres, `spacing` cells apart, starting in the second layer. */
kernel void show_arrows(Layout block, global float8 *arrows, int first, int count_x, int count_y,
                        int count_z, int spacing, global const float *u, global const float *v,
                        global const float *w, global const uchar *open_x,
                        global const uchar *open_z, LevelPlacement placement) {
    if (!item_is_within(count_x, count_y, count_z)) {
        return;
    }
    const Layout grid = domain_of(block);
    const int3 item = item_of_box();
    const int3 margin = (size_of(grid) - 1 - ((int3)(count_x, count_y, count_z) - 1) * spacing) / 2;
    const int3 place = item * spacing + (int3)(margin.xy, min(margin.z, 1));
    const Air air = {grid, u, v, w, open_x, open_z};
    const float3 centre = convert_float3(place) + 0.5f;
    global float8 *arrow = arrows + first + item.x + count_x * (item.y + count_y * item.z);
    if (!is_in_block(block, centre)) {
        *arrow = 0;
        return;
    }
    const float3 wind = wind_at(&air, centre);
    const bool is_shown = is_air(&air, place) && !is_covered(placement, centre);
    *arrow = (float8)(point_out_of(placement.own, centre), spacing * placement.own.cell,
                      direction_out_of(placement.own, wind), is_shown ? length(wind) : -1);
}

/* Evenly through the box in 2D; in 3D more densely near the ground, where the wind is turned. */
INLINE float3 streamline_seed(Streamlines lines, uint line) {
    const float2 even = even_point(1, line);
    const float height = (line + 0.5f) / lines.count;
    const float3 share =
        HAS_Y ? (float3)(even, height * (0.4f + 0.6f * height)) : (float3)(even.x, 0.5f, even.y);
    return vload3(0, lines.corner) + share * vload3(0, lines.extent);
}

INLINE bool is_in_air(const Air *air, float3 position) {
    const int3 cell = convert_int3(position);
    return all(position >= 0) && all(cell < size_of(air->grid)) && is_air(air, cell);
}

/* An item follows the wind from a seed, upstream or down, by the midpoint rule. */
kernel void show_streamlines(Layout grid, global float4 *points, Streamlines lines,
                             global const float *u, global const float *v, global const float *w,
                             global const uchar *open_x, global const uchar *open_z, float cell) {
    const int line = get_global_id(0) / 2;
    if (line >= lines.count) {
        return;
    }
    const Air air = {grid, u, v, w, open_x, open_z};
    const int way = get_global_id(0) % 2 ? 1 : -1;
    points += line * lines.length + (lines.length + way) / 2;
    float3 position = streamline_seed(lines, line);
    float3 wind = wind_at(&air, position);
    float speed = length(wind);
    for (int index = 0; index < lines.length / 2; index++, points += way) {
        if (speed > lines.slowest && is_in_air(&air, position)) {
            /* The two halves start half a stride either side of the seed. */
            const float reach = way * lines.stride * (index ? 1 : 0.5f);
            const float3 midway = wind_at(&air, position + wind * (0.5f * reach / speed));
            position += midway * (reach / fmax(length(midway), lines.slowest));
            wind = wind_at(&air, position);
            speed = length(wind);
        } else {
            speed = -1;
        }
        *points = (float4)(position * cell, speed);
    }
}

/* The same, in turns. In each, an item takes the wind that has been gathered at its pen from all
 * blocks and levels, and moves the pen. A pen is its place, and then that of the line's last point
 * with the speed there. */
kernel void move_pens(global float4 *points, global float8 *pens, global const float4 *winds,
                      int turn, Streamlines lines, float cell) {
    const int item = get_global_id(0);
    if (item / 2 >= lines.count) {
        return;
    }
    const int way = item % 2 ? 1 : -1;
    const int index = turn / 2 - 1 + turn % 2;
    const float reach = way * lines.stride * (index ? 1 : 0.5f);
    const float4 wind = winds[item];
    float8 pen = pens[item];
    if (turn == 0) {
        pen = (float8)(streamline_seed(lines, item / 2), 0, (float4)0);
    } else if (turn % 2) {
        pen.hi = (float4)(pen.s012, pen.s7 < 0 ? -1 : length(wind.xyz));
        if (index > 0) {
            points[item / 2 * lines.length + (lines.length + way) / 2 + way * (index - 1)] =
                (float4)(pen.s456 * cell, pen.s7);
        }
        pen.s7 = pen.s7 > lines.slowest && wind.w > 0 ? pen.s7 : -1;
        pen.s012 += pen.s7 > 0 ? wind.xyz * (0.5f * reach / pen.s7) : 0;
    } else if (pen.s7 > 0) {
        pen.s012 = pen.s456 + wind.xyz * (reach / fmax(length(wind.xyz), lines.slowest));
    }
    pens[item] = pen;
}

/* Each level reads the wind at the pens in its box, over what the coarser ones have. `pose` is in
 * the domain's cells. The first level also answers for what lies beyond it. */
kernel void read_pens(Layout block, global float4 *winds, global const float8 *pens, int count,
                      GridPose pose, int is_first, global const float *u, global const float *v,
                      global const float *w, global const uchar *open_x,
                      global const uchar *open_z) {
    const int item = get_global_id(0);
    if (item >= count) {
        return;
    }
    const float3 position = point_into(pose, pens[item].s012);
    if (is_first || is_in_box(position, convert_float3(whole_of(block)))) {
        const Air air = {domain_of(block), u, v, w, open_x, open_z};
        winds[item] = is_in_block(block, position)
                          ? (float4)(direction_out_of(pose, wind_at(&air, position)),
                                     is_in_air(&air, position))
                          : 0;
    }
}

kernel void clear_voxels(global float4 *voxels, int first, int end, global int *count) {
    if (first + get_global_id(0) < (size_t)end) {
        voxels[first + get_global_id(0)] = 0;
    }
    if (get_global_id(0) == 0) {
        *count = first;
    }
}

/* Those that are obstacles too lie out of sight, inside the solids and the snow. */
kernel void show_active_voxels(Layout block, global float4 *voxels, int capacity, global int *count,
                               SEGMENTS, global Surface *surfaces, int is_moore,
                               LevelPlacement placement) {
    const SurfaceLookup lookup = {domain_of(block), ground, columns, surfaces};
    const int3 cell = item_of_box() + offset_of(block);
    const float3 centre = convert_float3(cell) + 0.5f;
    if (item_is_within(block.size[AXIS_X], block.size[AXIS_Y], block.size[AXIS_Z]) &&
        cell.z < columns[column_at(lookup.grid, cell)].open_air && !is_obstacle(&lookup, cell) &&
        is_active(&lookup, cell, is_moore) && !is_covered(placement, centre)) {
        const int slot = atomic_inc(count);
        if (slot < capacity) {
            voxels[slot] = (float4)(point_out_of(placement.own, centre), placement.own.cell);
        }
    }
}
