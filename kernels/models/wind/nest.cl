/* Carries a flow from a coarse grid to a fine one, which may be turned. Both layouts are blocks,
 * and places are in the cells of their domains. */
#include "models/wind/rim.cl"
#include "models/wind/shared.h"

typedef struct Flow {
    Layout grid;
    global const float *u, *v, *w, *energy, *dissipation;
    global const uchar *open_x, *open_y, *open_z;
} Flow;

#define COARSE_FLOW                                                                              \
    Layout coarse, global const float *u, global const float *v, global const float *w,          \
        global const float *energy, global const float *dissipation, global const uchar *open_x, \
        global const uchar *open_y, global const uchar *open_z, NestParameters nest

INLINE float3 place_in_coarse(NestParameters nest, float3 place) {
    const float2 along = vload2(0, nest.along);
    return vload3(0, nest.corner) +
           nest.scale * (float3)(place.x * along + place.y * (float2)(-along.y, along.x), place.z);
}

typedef enum Weighting { BY_OPENING, BY_AIR, INVERSE_BY_AIR } Weighting;

/* Trilinear, among the nodes that have air: open faces, or cells with a positive value. Element (0,
 * 0, 0) lies at `node`. */
INLINE float interpolate(Layout block, global const float *field, global const uchar *open,
                         Weighting weighting, float3 node, float3 place) {
    const float3 last = convert_float3(whole_of(block)) - 2 * node;
    const float3 inside = clamp(place - node, (float3)0, last);
    const float3 corner = floor(inside);
    const float3 share = inside - corner;
    const Index first = at_cell(block, convert_int3(corner) - offset_of(block));
    float sum = 0;
    float total = 0;
    for (int index = 0; index < 4 << HAS_Y; index++) {
        const int3 end = (int3)(index & 1, index >> 2, index >> 1 & 1);
        const Index i =
            first + end.x + end.y * stride(block, AXIS_Y) + end.z * stride(block, AXIS_Z);
        const float weight = (end.x ? share.x : 1 - share.x) * (end.y ? share.y : 1 - share.y) *
                             (end.z ? share.z : 1 - share.z);
        /* The ground's own face is closed, and rightly has no wind through it. */
        const float air = weighting != BY_OPENING                ? field[i] > 0
                          : node.z == 0 && corner.z + end.z == 0 ? FACE_OPEN
                                                                 : open[i];
        if (weight * air > 0) {
            sum += weight * air * (weighting == INVERSE_BY_AIR ? 1 / field[i] : field[i]);
            total += weight * air;
        }
    }
    return total == 0 ? 0 : weighting == INVERSE_BY_AIR ? total / sum : sum / total;
}

/* A coarse grid has no wind below the middle of its lowest cell. From there down it follows the log
 * law. */
typedef struct Sample {
    float3 place;         /* in the coarse grid */
    float height, raised; /* over the ground, in fine cells */
} Sample;

INLINE Sample sample_at(NestParameters nest, float3 place, float ground) {
    const float height = larger(place.z - ground, LEAST_MIXING_HEIGHT);
    const float raised = larger(height, 0.5f / nest.scale);
    const Sample sample = {place_in_coarse(nest, place + (float3)(0, 0, raised - height)), height,
                           raised};
    return sample;
}

/* One component, along an axis of the fine grid. */
INLINE float velocity_at(const Flow *flow, NestParameters nest, int axis, float3 place,
                         float ground) {
    const Sample sample = sample_at(nest, place, ground);
    const float2 along = vload2(0, nest.along);
    const float3 unit = axis == AXIS_X   ? (float3)(along, 0)
                        : axis == AXIS_Y ? (float3)(-along.y, along.x, 0)
                                         : (float3)(0, 0, 1);
    float sum = 0;
    if (unit.x != 0) {
        sum += unit.x * interpolate(flow->grid, flow->u, flow->open_x, BY_OPENING,
                                    (float3)(0, 0.5f, 0.5f), sample.place);
    }
    if (HAS_Y && unit.y != 0) {
        sum += unit.y * interpolate(flow->grid, flow->v, flow->open_y, BY_OPENING,
                                    (float3)(0.5f, 0, 0.5f), sample.place);
    }
    if (unit.z != 0) {
        sum += interpolate(flow->grid, flow->w, flow->open_z, BY_OPENING, (float3)(0.5f, 0.5f, 0),
                           sample.place);
    }
    return nest.gain * sum *
           (sample.raised > sample.height
                ? log(1 + sample.height / nest.roughness) / log(1 + sample.raised / nest.roughness)
                : 1);
}

/* k, and epsilon, whose inverse is linear in a log layer. Zero if the coarse grid has none. */
INLINE float2 turbulence_at(const Flow *flow, NestParameters nest, float3 place, float ground) {
    if (!flow->energy) {
        return 0;
    }
    const Sample sample = sample_at(nest, place, ground);
    return nest.gain * nest.gain *
           (float2)(interpolate(flow->grid, flow->energy, 0, BY_AIR, 0.5f, sample.place),
                    nest.gain * sample.raised / sample.height *
                        interpolate(flow->grid, flow->dissipation, 0, INVERSE_BY_AIR, 0.5f,
                                    sample.place));
}

/* For one side of the whole fine domain. Each block of the coarse grid gives its own part, and
 * zeroes. The velocity through the side is taken on it, and the rest in the first ghosts. */
kernel void sample_boundary(COARSE_FLOW, Layout fine, global NestedValue *values,
                            global const float *edge_ground, int side) {
    const Flow flow = {coarse, u, v, w, energy, dissipation, open_x, open_y, open_z};
    const int3 whole = whole_of(fine);
    const int axis = side / 2;
    const int2 item = (int2)((int)get_global_id(0), (int)get_global_id(1));
    const int outside = side % 2 ? fine.whole[axis] : -1;
    const int3 cell = axis == AXIS_X   ? (int3)(outside, item)
                      : axis == AXIS_Y ? (int3)(item.x, outside, item.y)
                                       : (int3)(item, outside);
    if (item.x >= (axis == AXIS_X ? whole.y : whole.x) ||
        item.y >= (axis == AXIS_Z ? whole.y : whole.z)) {
        return;
    }
    const float3 centre = convert_float3(cell) + 0.5f;
    NestedValue value = {{{0}}};
    if (is_in_block(coarse, place_in_coarse(nest, centre))) {
        const float ground = axis == AXIS_Z ? 0 : edge_ground[place_on_rim(whole, side, cell)];
        for (int component = 0; component < AXIS_COUNT; component += HAS_Y ? 1 : 2) {
            const float shift = component == axis && side % 2 == 0 ? 0.5f : -0.5f;
            const float3 unit =
                (float3)(component == AXIS_X, component == AXIS_Y, component == AXIS_Z);
            value.beyond.velocity[component] =
                velocity_at(&flow, nest, component, centre + shift * unit, ground);
        }
        const float3 outwards =
            (side % 2 ? 1 : -1) * (float3)(axis == AXIS_X, axis == AXIS_Y, axis == AXIS_Z);
        value.inner = velocity_at(&flow, nest, axis, centre - 1.5f * outwards, ground);
        const float2 turbulence = turbulence_at(&flow, nest, centre, ground);
        value.beyond.energy = turbulence.x;
        value.beyond.dissipation = turbulence.y;
    }
    values[place_on_boundary(whole, side, cell)] = value;
}

/* Air that leaves takes this share of its difference from the parent's wind with it. With none, a
 * wake that is not the parent's could not get out; with all, nothing would hold the flux. */
#define CARRIED_SHARE 0.9f

/* It leaves wholly once this share of its speed is outwards. */
#define FULL_EXIT 0.3f

/* Sets the velocity through the two sides across a level axis. */
kernel void follow_outflow(Layout grid, global InflowValue *inflow_values,
                           global const NestedValue *nested, global const float *normal,
                           global const uchar *open, int axis, float gust) {
    const SideItem item = item_of_side(grid, axis);
    for (int end = 0; item.exists && end < 2; end++) {
        const NestedValue parent =
            nested[place_on_boundary(whole_of(grid), 2 * axis + end, item.cell + offset_of(grid))];
        const float through = parent.beyond.velocity[axis];
        const float outwards = end ? through : -through;
        const Index inner = item.start + (end ? grid.size[axis] - 1 : 1) * stride(grid, axis);
        const bool is_real =
            all(item.cell + offset_of(grid) >= 0 & item.cell + offset_of(grid) < whole_of(grid));
        if (outwards > 0 && is_real && !HAS_NEIGHBOUR(grid, axis, end)) {
            const float exit =
                smaller(outwards / (FULL_EXIT * length(vload3(0, parent.beyond.velocity))), 1);
            const float share = CARRIED_SHARE * exit * open[inner] * (1.0f / FACE_OPEN);
            inflow_values[2 * item.number + end].velocity[axis] =
                through + share * (normal[inner] / gust - parent.inner);
        }
    }
}

/* A column an item, of a fine block that lies within the coarse one and its halos. Where the coarse
 * grid has no air, k and epsilon stay as they are. */
kernel void sample_interior(COARSE_FLOW, Layout fine, global float *fine_u, global float *fine_v,
                            global float *fine_w, global float *fine_energy,
                            global float *fine_dissipation, global const uchar *free_x,
                            global const uchar *free_y, global const uchar *free_z,
                            global const uchar *fine_open_x) {
    const Flow flow = {coarse, u, v, w, energy, dissipation, open_x, open_y, open_z};
    if (!item_is_within(fine.size[AXIS_X] + 1, fine.size[AXIS_Y] + HAS_Y, 1)) {
        return;
    }
    int3 cell = item_of_box();
    const float ground = closed_height(fine, fine_open_x + at_cell(fine, cell));
    for (; cell.z < fine.size[AXIS_Z]; cell.z++) {
        const Index i = at_cell(fine, cell);
        const float3 centre = convert_float3(cell + offset_of(fine)) + 0.5f;
        const float floor = centre.z > ground - 0.5f ? ground : 0;
        fine_u[i] =
            free_x[i] ? velocity_at(&flow, nest, AXIS_X, centre - (float3)(0.5f, 0, 0), floor) : 0;
        if (HAS_Y) {
            fine_v[i] = free_y[i]
                            ? velocity_at(&flow, nest, AXIS_Y, centre - (float3)(0, 0.5f, 0), floor)
                            : 0;
        }
        fine_w[i] =
            free_z[i] ? velocity_at(&flow, nest, AXIS_Z, centre - (float3)(0, 0, 0.5f), floor) : 0;
        const float2 turbulence = turbulence_at(&flow, nest, centre, floor);
        if (turbulence.x > 0 && turbulence.y > 0) {
            fine_energy[i] = turbulence.x;
            fine_dissipation[i] = turbulence.y;
        }
    }
}

/* `air` is as the projection has it. */
kernel void sample_pressure(Layout coarse, global const float *pressure, global const uchar *air,
                            NestParameters nest, Layout fine, global float *fine_pressure,
                            global const uchar *fine_air) {
    if (item_is_within(fine.size[AXIS_X], fine.size[AXIS_Y], fine.size[AXIS_Z]) &&
        fine_air[item_in(fine)]) {
        const float3 centre = convert_float3(item_of_box() + offset_of(fine)) + 0.5f;
        fine_pressure[item_in(fine)] =
            nest.gain * nest.gain *
            interpolate(coarse, pressure, air, BY_OPENING, 0.5f, place_in_coarse(nest, centre));
    }
}

/* For the same grid with cells twice as large. A face is as open as the four that it covers. */
kernel void coarsen_openings(Layout coarse, Layout fine, global uchar *coarse_open,
                             global const uchar *open, int axis) {
    const int3 unit = (int3)(axis == AXIS_X, axis == AXIS_Y, axis == AXIS_Z);
    const int3 faces = size_of(coarse) + unit;
    if (!item_is_within(faces.x, faces.y, faces.z)) {
        return;
    }
    int sum = 0;
    for (int index = 0; index < 8; index++) {
        const int3 end = (int3)(index & 1, index >> 1 & 1, index >> 2) * (1 - unit);
        const int3 face =
            min(2 * (item_of_box() + offset_of(coarse)) + end, whole_of(fine) - 1 + unit);
        sum += open[at_cell(fine, face - offset_of(fine))];
    }
    coarse_open[item_in(coarse)] = sum / 8 < FACE_NARROWEST ? 0 : sum / 8;
}
