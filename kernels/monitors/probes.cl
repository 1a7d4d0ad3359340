/* The wind at points. */
#include "grid/sample.cl"
#include "models/snow/surface.cl"
#include "monitors/shared.h"

INLINE float3 place_of(HistoryPoint point) {
    return (float3)(point.place[AXIS_X], point.place[AXIS_Y], point.place[AXIS_Z]);
}

/* How much of a cell is air. Its faces tell that best along the axis in which they differ least,
 * as that runs along any wall. */
INLINE float air_in_cell(Layout grid, global const uchar *const *open, Index i) {
    int least_difference = FACE_OPEN + 1;
    int sum = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis += HAS_Y ? 1 : 2) {
        const int low = open[axis][i];
        const int high = open[axis][i + stride(grid, axis)];
        if ((int)abs(high - low) < least_difference) {
            least_difference = abs(high - low);
            sum = low + high;
        }
    }
    return sum * (0.5f / FACE_OPEN);
}

INLINE float sample_air_share(Layout grid, global const uchar *const *open, float3 place) {
    const float3 inside = clamp(place - 0.5f, (float3)0, convert_float3(size_of(grid) - 1));
    const int3 first = convert_int3(inside);
    float share = 0;
    for (int corner = 0; corner < 8; corner++) {
        const int3 cell = first + (int3)(corner & 1, corner >> 1 & 1, corner >> 2);
        const float3 weights = 1 - fabs(inside - convert_float3(cell));
        const Index i = at_cell(grid, min(cell, size_of(grid) - 1));
        share += weights.x * weights.y * weights.z * air_in_cell(grid, open, i);
    }
    return share;
}

/* Of a column, if that lies within two cells under a level, and the air above is whole; else NaN.
 */
INLINE float floor_of_column(Layout grid, global const uchar *const *open, int3 cell) {
    const int top = min(cell.z + 1, grid.size[AXIS_Z] - 1);
    float height = top + 1;
    for (int z = top; z >= max(cell.z - 2, 0); z--) {
        const Index i = at(grid, cell.x, cell.y, z);
        const float air = air_in_cell(grid, open, i);
        if (z == top && air < 0.99f) {
            break;
        }
        height -= air;
        if (open[AXIS_Z][i] == 0) {
            return height;
        }
    }
    return NAN;
}

/* Bilinear among the columns round a place whose floors join its own. */
INLINE float floor_under(Layout grid, global const uchar *const *open, float3 place) {
    const float3 last = convert_float3(size_of(grid) - 1);
    const int3 cell = convert_int3(clamp(place, (float3)0, last));
    const float own = floor_of_column(grid, open, cell);
    const float2 inside = clamp(place.xy - 0.5f, (float2)0, last.xy);
    float sum = 0;
    for (int corner = 0; corner < 4 && !isnan(own); corner++) {
        const int2 column = convert_int2(inside) + (int2)(corner & 1, corner >> 1);
        const float2 weights = 1 - fabs(inside - convert_float2(column));
        const float other =
            floor_of_column(grid, open, (int3)(min(column, size_of(grid).xy - 1), cell.z));
        sum += weights.x * weights.y * (fabs(other - own) < 1 ? other : own);
    }
    return isnan(own) ? own : sum;
}

/* What a node at that height has of the log law: within half a cell of the floor, its tangent. */
INLINE float law_at_node(float height, float roughness) {
    return log(1 + fmax(height, 0.5f) / roughness) - fmax(0.5f - height, 0.0f) / (0.5f + roughness);
}

/* Near a floor the wind follows the log law between the nodes, and below the lowest. `roughness` is
 * in cells, and 0 for laminar flow. */
INLINE float3 wind_at(Layout grid, global const float *u, global const float *v,
                      global const float *w, global const uchar *const *open, float roughness,
                      float3 place) {
    const float height = roughness > 0 ? place.z - floor_under(grid, open, place) : NAN;
    if (!(height > 0 && height < 2)) {
        return sample_wind(grid, u, v, w, place);
    }
    const float raised = fmax(height, 0.5f);
    place.z += raised - height;
    const float share = place.z - 0.5f - floor(place.z - 0.5f);
    const float straight = mix(law_at_node(raised - share, roughness),
                               law_at_node(raised - share + 1, roughness), share);
    return sample_wind(grid, u, v, w, place) * log(1 + height / roughness) / straight;
}

#define OPENINGS global const uchar *open_x, global const uchar *open_y, global const uchar *open_z

/* Fills in one level's points in one line of a page. */
kernel void sample_points(Layout block, global float *page, int line,
                          global const HistoryPoint *points, int count, int level,
                          global const float *u, global const float *v, global const float *w,
                          OPENINGS, float roughness) {
    const size_t point = get_global_id(0);
    if (point < (size_t)count && points[point].level == level) {
        global const uchar *const open[AXIS_COUNT] = {open_x, open_y, open_z};
        const float3 place = place_of(points[point]);
        vstore3(is_in_block(block, place)
                    ? wind_at(domain_of(block), u, v, w, open, roughness, place)
                    : 0,
                (size_t)line * count + point, page);
    }
}

/* The wind at each point, and then how much of the space round it is air. */
kernel void sample_air(Layout block, global float4 *samples, global const float4 *points, int count,
                       global const float *u, global const float *v, global const float *w,
                       OPENINGS, float roughness) {
    const size_t point = get_global_id(0);
    if (point < (size_t)count) {
        global const uchar *const open[AXIS_COUNT] = {open_x, open_y, open_z};
        const Layout grid = domain_of(block);
        const float3 place = points[point].xyz;
        samples[point] = is_in_block(block, place)
                             ? (float4)(wind_at(grid, u, v, w, open, roughness, place),
                                        sample_air_share(grid, open, place))
                             : 0;
    }
}

/* The air that is sampled round a point does not blow under the snow. */
kernel void still_buried_points(Layout block, global float *page, int line,
                                global const HistoryPoint *points, int count, int level, SEGMENTS,
                                global const Surface *surfaces) {
    const size_t point = get_global_id(0);
    if (point >= (size_t)count || points[point].level != level ||
        !is_in_block(block, place_of(points[point]))) {
        return;
    }
    const Layout grid = domain_of(block);
    const float3 place = (float3)(place_of(points[point]).xy, points[point].height);
    const int3 cell = clamp(convert_int3(place), 0, vload3(0, grid.size) - 1);
    const int segment = segment_in(grid, ground, columns, cell);
    if (segment >= 0 && surfaces[segment].mass > 0 && place.z < surfaces[segment].height) {
        vstore3((float3)0, (size_t)line * count + point, page);
    }
}
