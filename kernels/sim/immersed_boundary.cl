/* A moving solid, known by its signed distance, pushes the air and the snow. */
#include "grid/random.cl"
#include "grid/sample.cl"
#include "models/movers/shared.h"
#include "models/snow/surface.cl"
#include "models/wind/shared.h"

/* The air's velocity goes over into the solid's within this distance of its surface. */
#define BLEND 0.25f

/* In m/s. A viscosity of 0 would mark a cell as one without air. */
#define LEAST_FRICTION 1e-4f

/* Snow this near to a solid is in its way. Columns are searched in steps of the same length. */
#define CLEARANCE 0.25f

/* No column gives up more in a step, so that what several leave on one fits in its deposits. */
#define DEEPEST_CUT 8

/* About that of the angle of repose. */
#define WEDGE_SLOPE 0.7f

INLINE float3 mapped(const float *map, float3 place) {
    return vload3(0, map) * place.x + vload3(1, map) * place.y + vload3(2, map) * place.z +
           vload3(3, map);
}

static float distance_at(global const float *distances, const Placement *solid, float3 place) {
    const int3 nodes = vload3(0, solid->nodes);
    float3 node = mapped(solid->to_nodes, place);
    node.y = HAS_Y ? node.y : 0;
    if (!(node.x >= 0 && node.x < nodes.x - 1 && node.z >= 0 && node.z < nodes.z - 1 &&
          node.y >= 0 && node.y < nodes.y - HAS_Y)) {
        return 1;
    }
    const int3 low = convert_int3(node);
    const float3 share = node - convert_float3(low);
    const int plane = nodes.x * nodes.y;
    global const float *row = distances + low.x + nodes.x * low.y + plane * low.z;
    const float near = sample_row(row, plane, share);
    return HAS_Y ? mix(near, sample_row(row + nodes.x, plane, share), share.y) : near;
}

/* Every block goes through the solid's whole box, and acts on its own part. */
INLINE bool item_is_near(Layout block, const Placement *solid, int layers) {
    return item_is_within(solid->size[AXIS_X], solid->size[AXIS_Y], layers) &&
           is_in_block(block, convert_float3(item_of_box() + vload3(0, solid->corner)));
}

/* A face that is partly closed is forced only in part, or air could be driven against the ground
 * with no way out. */
static void carry_face(global float *velocity, uchar free, global const float *distances,
                       const Placement *solid, float3 place, int axis) {
    const float inside =
        clamp(0.5f - distance_at(distances, solid, place) / (2 * BLEND), 0.0f, 1.0f);
    const float3 own = mapped(solid->velocity, place);
    if (inside > 0) {
        *velocity = mix(*velocity,
                        axis == AXIS_X   ? own.x
                        : axis == AXIS_Y ? own.y
                                         : own.z,
                        inside * free / FACE_OPEN);
    }
}

/* Direct forcing (Fadlun et al. 2000). The projection that follows sends the air round it. */
kernel void carry_air(Layout block, global float *u, global float *v, global float *w,
                      global const uchar *free_x, global const uchar *free_y,
                      global const uchar *free_z, global const float *distances, Placement solid) {
    if (!item_is_near(block, &solid, solid.size[AXIS_Z])) {
        return;
    }
    const Layout grid = domain_of(block);
    const int3 cell = item_of_box() + vload3(0, solid.corner);
    const Index i = at_cell(grid, cell);
    const float3 centre = convert_float3(cell) + 0.5f;
    carry_face(u + i, free_x[i], distances, &solid, centre - (float3)(0.5f, 0, 0), AXIS_X);
    if (HAS_Y) {
        carry_face(v + i, free_y[i], distances, &solid, centre - (float3)(0, 0.5f, 0), AXIS_Y);
    }
    carry_face(w + i, free_z[i], distances, &solid, centre - (float3)(0, 0, 0.5f), AXIS_Z);
}

/* Under k-epsilon a solid holds no turbulence, and the cells beside it have that of a wall: at
 * least the log law's k for the air's speed past it, and eddies no longer than their distance
 * allows. */
kernel void bound_turbulence(Layout block, global float *energy, global float *dissipation,
                             global float *viscosity, global const float *u, global const float *v,
                             global const float *w, global const float *distances, Placement solid,
                             float roughness, float cell) {
    if (!item_is_near(block, &solid, solid.size[AXIS_Z])) {
        return;
    }
    const Layout grid = domain_of(block);
    const int3 place = item_of_box() + vload3(0, solid.corner);
    const Index i = at_cell(grid, place);
    const float3 centre = convert_float3(place) + 0.5f;
    const float distance = distance_at(distances, &solid, centre);
    if (distance >= 1 || !(viscosity[i] > 0)) {
        return;
    }
    const float height = fmax(distance, 0.5f);
    const float slip = length(sample_wind(grid, u, v, w, centre) - mapped(solid.velocity, centre));
    const float by_law = KARMAN * slip / log(1 + height / roughness);
    const float friction =
        fmax(distance < 0 ? 0 : fmax(by_law, sqrt(ROOT_C_MU * energy[i])), LEAST_FRICTION);
    const float mixing_length = KARMAN * (height + roughness);
    energy[i] = friction * friction / ROOT_C_MU;
    dissipation[i] = friction * friction * friction / (mixing_length * cell);
    viscosity[i] = friction * mixing_length;
}

/* Snow leaves along the normal of the side that meets it, so a slanted blade sends it sideways. A
 * face that looks backwards is that of a thin blade's other side. Under a flat bottom it goes
 * ahead, or else outwards. */
static float2 way_out(global const float *distances, const Placement *solid, float3 place) {
    const float3 x = (float3)(0.5f, 0, 0);
    const float3 y = (float3)(0, 0.5f, 0);
    const float2 slope = (float2)(distance_at(distances, solid, place + x) -
                                      distance_at(distances, solid, place - x),
                                  HAS_Y ? distance_at(distances, solid, place + y) -
                                              distance_at(distances, solid, place - y)
                                        : 0);
    const float2 plane = (float2)(1, HAS_Y);
    const float2 velocity = mapped(solid->velocity, place).xy * plane;
    if (length(slope) > 0.1f) {
        return dot(slope, velocity) < -0.3f * length(slope) * length(velocity) ? -slope : slope;
    }
    return length(velocity) > 1e-3f ? velocity
                                    : (place.xy - vload2(0, solid->centre) + 1e-3f) * plane;
}

/* A walk from column to column along a straight line. */
typedef struct Walk {
    int3 cell;
    float2 way;
    float owed;    /* of a step along x */
    bool has_left; /* the domain */
} Walk;

/* It climbs a slope. False, without a step, at a wall or a side. */
static bool walk_on(const SurfaceLookup *snow, Walk *walk, int open_sides) {
    walk->owed += fabs(walk->way.x) / (fabs(walk->way.x) + fabs(walk->way.y));
    const int axis = walk->owed >= 1 ? AXIS_X : AXIS_Y;
    const int end = (axis == AXIS_X ? walk->way.x : walk->way.y) > 0;
    const int place = axis == AXIS_X ? walk->cell.x : walk->cell.y;
    walk->owed -= axis == AXIS_X;
    walk->has_left |=
        place == end * (snow->grid.size[axis] - 1) && open_sides >> (2 * axis + end) & 1;
    for (int rise = 0; rise < 3 && walk->cell.z + rise < snow->grid.size[AXIS_Z]; rise++) {
        int3 next = walk->cell + (int3)(0, 0, rise);
        if (pass_sideways(snow, &next, axis, 2 * end - 1) &&
            segment_at(snow, next) != SEGMENT_SOLID) {
            walk->cell = next;
            return true;
        }
    }
    return false;
}

INLINE int segment_of(const SurfaceLookup *snow, const Walk *walk) {
    return walk->has_left ? SEGMENT_OUTSIDE : segment_at(snow, walk->cell);
}

/* Carries snow clear of the solid, and spreads it there as a wedge: the longer, the higher the heap
 * is. On one column it would pile up faster than it can slide. */
static void cast_aside(const SurfaceLookup *snow, global uint *counters,
                       global const float *distances, const Placement *solid, float3 place,
                       uint amount, float density, float dither, int open_sides) {
    Walk walk = {convert_int3(place), way_out(distances, solid, place), dither, false};
    for (int step = 0; step < solid->size[AXIS_X] + solid->size[AXIS_Y]; step++) {
        if (!walk_on(snow, &walk, open_sides) ||
            distance_at(distances, solid, (float3)(convert_float2(walk.cell.xy) + 0.5f, place.z)) >=
                CLEARANCE) {
            break;
        }
    }
    const float heap =
        clamp(surface_height_at(snow, walk.cell) - place.z, 0.0f, (float)DEEPEST_CUT) +
        amount / density / FULL_VOXEL;
    for (int left = 1 + (int)(heap / WEDGE_SLOPE); left > 0; left--) {
        /* In floats: Intel's runtime goes on dividing for items that have left the loop, and would
         * trap on a whole number over zero. */
        const uint part = left > 1 ? (uint)(2.0f * amount / (left + 1)) : amount;
        move_snow(snow->surfaces, counters, segment_of(snow, &walk), part, density);
        amount -= part;
        walk_on(snow, &walk, open_sides);
    }
}

/* Each column gives up all its snow above the lowest place where the solid is in it. */
kernel void push_snow(Layout block, global Surface *surfaces, global const int *numbers, SEGMENTS,
                      global uint *counters, global const float *distances, Placement solid,
                      uint seed, int open_sides) {
    if (!item_is_near(block, &solid, 1)) {
        return;
    }
    const Layout grid = domain_of(block);
    const SurfaceLookup snow = {grid, ground, columns, surfaces};
    const int2 column = item_of_box().xy + vload2(0, solid.corner);
    float3 place = (float3)(convert_float2(column) + 0.5f, fmax(solid.bottom, 0.0f));
    for (; place.z < solid.corner[AXIS_Z] + solid.size[AXIS_Z]; place.z += CLEARANCE) {
        const int segment = segment_at(&snow, convert_int3(place));
        if (segment >= 0 && place.z < surfaces[segment].height &&
            distance_at(distances, &solid, place) < CLEARANCE) {
            global Surface *here = surfaces + segment;
            const long kept =
                (long)(fmax(place.z - here->floor, 0.0f) * FULL_VOXEL * density_of(here));
            const long amount = min(here->mass + here->gain - kept, (long)DEEPEST_CUT * FULL_VOXEL);
            if (amount > 0) {
                const float dither = unit_of(hash_of(seed, numbers[segment]));
                here->gain -= amount;
                cast_aside(&snow, counters, distances, &solid, place, amount, density_of(here),
                           dither, open_sides);
            }
            return;
        }
    }
}
