/* Where suspended snow begins and ends: at the sides, and at the surface. suspension_sweep.cl
 * carries it between them. */
#include "grid/constants.h"
#include "models/snow/borders.cl"
#include "models/snow/cover.cl"
#include "models/snow/scalar.cl"

/* Towards 1 the profile would hold ever more, but grains of every size are not lifted alike. */
#define LEAST_ROUSE_NUMBER 1.5f

/* In cells: the depth through which the grid mixes what enters it at the surface. */
#define SUSPENSION_DEPTH 1.5f

/* The columns under a finer grid are that grid's. */
kernel void assign_roles(Layout block, global uchar *roles, global const ushort *covers) {
    if (item_is_within(block.size[AXIS_X], block.size[AXIS_Y], block.size[AXIS_Z])) {
        const int cover = cover_of(domain_of(block), covers, item_of_box() + offset_of(block));
        roles[item_in(block)] = cover & COVER_VOID ? 0 : AIR_CARRIES;
    }
}

/* Once the ghosts have their copies. */
kernel void mark_own_roles(Layout block, global uchar *roles) {
    if (item_is_within(block.size[AXIS_X], block.size[AXIS_Y], block.size[AXIS_Z])) {
        roles[item_in(block)] *= 1 + AIR_IS_OWN;
    }
}

/* Books what has left a column's air for outside the grid's own. The air beyond an open side of the
 * domain is taken to be like the air at it, while the land there has snow to give. */
ITEM_BY_ITEM kernel void cross_boundaries(Layout block, global int *loads, IN(float) concentrations,
                                          AIRFLOW, global SaltationFlux *fluxes, SEGMENTS,
                                          global uint *counters, TransportParameters parameters) {
    if (!item_is_within(block.size[AXIS_X], block.size[AXIS_Y], 1) || !roles[item_in(block)]) {
        return;
    }
    const Layout grid = block;
    const float units = units_per_rate(&parameters);
    const Index bottom = item_in(grid);
    const Index top = bottom + (grid.size[AXIS_Z] - 1) * stride(grid, AXIS_Z);
    const int segment =
        segment_in(block, ground, columns, (int3)(item_of_box().xy, block.size[AXIS_Z] - 1));
    global SaltationFlux *saltation = segment >= 0 ? fluxes + segment : 0;
    const float supply = saltation ? parameters.suspended_supply : 0;
    const int3 cell = item_of_box() + offset_of(block);
    uint crossed = 0;
    for (int side = 0; side < 2 * AXIS_COUNT; side += HAS_Y || side != 1 ? 1 : 3) {
        const int axis = side / 2;
        const Index first = side == 2 * AXIS_Z + 1 ? top : bottom;
        if (roles[cell_across(grid, side, first)]) {
            continue;
        }
        const bool is_outside = axis == AXIS_Z || (axis == AXIS_X ? cell.x : cell.y) ==
                                                      side % 2 * (grid.whole[axis] - 1);
        const float returning = is_outside && axis != AXIS_Z ? supply : 0;
        long left = 0;
        long come = 0;
        for (Index i = first; i <= (axis == AXIS_Z ? first : top); i += stride(grid, AXIS_Z)) {
            if (concentrations[i] > 0) {
                const int inflow = returning * units * concentrations[i] *
                                   rates_through(grid, THAT_AIRFLOW, side, i).backward;
                left += UNITS_OUT(side);
                come += inflow;
                loads[i] += inflow;
            }
        }
        const int account = is_outside ? parameters.outflow_account : ACCOUNT_TO_FINER;
        if (left) {
            book(counters, account, left);
            crossed += account == ACCOUNT_LEFT ? 0 : left;
        }
        if (come) {
            book(counters, ACCOUNT_BLOWN_IN, come);
        }
    }
    if (saltation) {
        saltation->crossed = crossed;
    }
}

/* The flux above the saltation layer, over that in it, where the concentration has Rouse's profile
 * from the height of the hops upwards (Pomeroy and Male 1992). */
INLINE float suspended_share(float friction, float settling) {
    const float log_of_hop = fmin(log(0.08436f / SALTATION_DEPTH) + 1.27f * log(friction), 0.0f);
    const float rouse = fmax(settling / (KARMAN * friction), LEAST_ROUSE_NUMBER);
    const float above = exp(log_of_hop * (rouse - 1)) / rouse;
    return above / (1 - above);
}

/* In kg/m2/s. It keeps that share in the air, whatever the cell. */
INLINE float entrainment_of(float flux, float friction, float settling,
                            const TransportParameters *parameters) {
    const float speed = friction * parameters->speed_over_friction;
    return settling * flux * suspended_share(friction, settling) /
           (speed * SUSPENSION_DEPTH * parameters->cell);
}

/* Snow that settles joins the saltation, in `arrivals`, and the air takes its snow from there. */
kernel void exchange_with_saltation(Layout grid, global int *loads, global uint *arrivals,
                                    global SaltationFlux *fluxes, global const Surface *surfaces,
                                    int count, global const SurfaceWind *winds,
                                    IN(float) concentrations, IN(uchar) open_z, IN(uchar) roles,
                                    float settling, TransportParameters parameters) {
    const size_t index = get_global_id(0);
    global const Surface *here = surfaces + index;
    if (index >= (size_t)count || !roles[at_cell(grid, vload3(0, here->cell))]) {
        return;
    }
    global SaltationFlux *saltation = fluxes + index;
    const float height = winds[index].height;
    const float units = units_per_rate(&parameters);
    const Index column = at(grid, here->cell[AXIS_X], here->cell[AXIS_Y], 0);
    const int last = min((int)height + 1, here->ceiling - 1);
    uint arrived = arrivals[index];
    for (int z = here->cell[AXIS_Z]; z <= last; z++) {
        const Index i = column + z * stride(grid, AXIS_Z);
        const bool is_buried = z < last && !open_z[i + stride(grid, AXIS_Z)];
        const int settled = is_buried
                                ? loads[i]
                                : (int)(units * settling * fmax(floor_area(grid, open_z, i), 0.0f) *
                                        concentrations[i]);
        loads[i] -= settled;
        arrived += settled;
    }

    const float3 flux = vload3(0, saltation->flux);
    const uint lifted =
        saltation->friction_ratio > 1
            ? fmin(units * entrainment_of(sqrt(dot(flux, flux)),
                                          saltation->friction_ratio * parameters.thresholds.moving,
                                          settling, &parameters),
                   0.5f * arrived)
            : 0;
    arrivals[index] = arrived - lifted;

    /* It enters half a cell above the snow, wherever that lies among the cells. */
    const uint entering = lifted + saltation->over_edge;
    const Index lowest = column + min((int)height, last) * stride(grid, AXIS_Z);
    const uint upper = open_z[lowest + stride(grid, AXIS_Z)]
                           ? (uint)(entering * (height - floor(height)) * 0.9999f)
                           : entering;
    loads[lowest] += entering - upper;
    loads[column + last * stride(grid, AXIS_Z)] += upper;
    saltation->over_edge = 0;
}

/* Lets all of it fall straight down. */
kernel void settle_all(Layout block, global int *loads, global Surface *surfaces, SEGMENTS,
                       global uint *counters) {
    if (!item_is_within(block.size[AXIS_X], block.size[AXIS_Y], 1)) {
        return;
    }
    int segment = SEGMENT_BOTTOMLESS;
    for (int z = block.size[AXIS_Z] - 1; z >= 0; z--) {
        const Index i = item_in(block) + z * stride(block, AXIS_Z);
        const int own = segment_in(block, ground, columns, (int3)(item_of_box().xy, z));
        segment = own == SEGMENT_SOLID ? segment : own;
        if (segment >= 0) {
            surfaces[segment].gain += loads[i];
        } else if (loads[i]) {
            book(counters, ACCOUNT_LEFT, loads[i]);
        }
        loads[i] = 0;
    }
}
