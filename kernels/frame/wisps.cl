/* Streaks that stand for the blown snow.
 *
 * They keep no state. Each life of a wisp starts on a surface chosen by a hash, and every frame
 * follows the present flux from there, as far as its age has taken it. */
#include "frame/placement.cl"
#include "grid/random.cl"
#include "grid/sample.cl"
#include "models/snow/surface.cl"

/* Wisps that start together, as real ones run in streamers. */
#define FLOCK_SIZE (HAS_Y ? 6 : 2)

/* In strides. */
#define WISP_LENGTH (HAS_Y ? 2.5f : 5)

#define PUFF_STRIDES 6

/* The kg/m2 in the air at which every puff shows. */
#define DENSE_MASS 0.002f

typedef struct Walker {
    float3 position;
    float3 heading;
    int surface;    /* under it; negative once it has left the snow surface */
    float strength; /* of the flux, from 0 to 1 */
} Walker;

INLINE void sample_air_stream(Walker *walker, global const SaltationFlux *fluxes,
                              float dense_flux) {
    const float3 flux = vload3(0, fluxes[walker->surface].flux);
    const float size = sqrt(dot(flux, flux));
    walker->strength = sqrt(fmin(size / dense_flux, 1.0f));
    walker->heading = size > 0 ? flux / size : 0;
}

/* Moves to the surface beside, if the walker has passed into its column. */
INLINE void cross_side(Walker *walker, global const Surface *surfaces, int axis, float place) {
    if (walker->surface < 0) {
        return;
    }
    global const Surface *here = surfaces + walker->surface;
    const int shift = (int)floor(place) - here->cell[axis];
    const int way = 2 * axis + (shift > 0);
    if (shift) {
        const bool joined = is_joined(surfaces, here, way) && abs(shift) == 1;
        walker->surface = joined ? here->beside[way] : SEGMENT_OUTSIDE;
    }
}

/* Past an edge a wisp flies straight on, and thins out. */
INLINE void walk(Walker *walker, global const Surface *surfaces, global const SaltationFlux *fluxes,
                 float dense_flux) {
    walker->position += walker->heading * (0.5f + 0.5f * walker->strength);
    cross_side(walker, surfaces, AXIS_X, walker->position.x);
    if (HAS_Y) {
        cross_side(walker, surfaces, AXIS_Y, walker->position.y);
    }
    if (walker->surface < 0) {
        walker->strength *= 0.75f;
        return;
    }
    walker->position.z = mix(walker->position.z, surfaces[walker->surface].height, 0.6f);
    sample_air_stream(walker, fluxes, dense_flux);
}

INLINE float4 trace_of(const Walker *walker) {
    return (float4)(walker->position, walker->strength);
}

kernel void show_wisps(global float8 *shown, Wisps wisps, LevelPlacement placement,
                       global const Surface *surfaces, global const SaltationFlux *fluxes,
                       int surface_count) {
    const uint index = wisps.first + get_global_id(0);
    if (get_global_id(0) >= (size_t)wisps.count) {
        return;
    }
    const uint flock = index / FLOCK_SIZE;
    const float lives = wisps.phase + unit_of(scramble(flock)) + 0.3f * unit_of(hash_of(index, 0));
    const uint life = wisps.lives + (uint)lives;
    const float age = lives - floor(lives);
    const uint key = hash_of(index, life);
    const float2 spot = even_point(key, 0);
    const float2 chances = even_point(hash_of(key, 1), 0);

    Walker walker = {.surface = hash_of(~flock, life) % surface_count};
    global const Surface *start = surfaces + walker.surface;
    walker.position = (float3)(start->cell[AXIS_X] + spot.x,
                               start->cell[AXIS_Y] + (HAS_Y ? spot.y : 0.5f), start->height);
    sample_air_stream(&walker, fluxes, wisps.dense_flux);

    const float strides = age * WISP_STRIDES;
    float4 tail = trace_of(&walker);
    float4 head = tail;
    for (int stride = 0; stride < strides && walker.strength > 0; stride++) {
        const float4 from = trace_of(&walker);
        walk(&walker, surfaces, fluxes, wisps.dense_flux);
        const float4 move = trace_of(&walker) - from;
        head += move * fmin(strides - stride, 1.0f);
        tail += move * clamp(strides - stride - WISP_LENGTH, 0.0f, 1.0f);
    }

    /* Each wisp needs its own strength to show, so that a stronger flux shows more of them. */
    const float presence =
        is_covered(placement, head.xyz) ? 0 : clamp(4 * (head.w - 0.8f * chances.x), 0.0f, 1.0f);
    const float width = 0.12f + 0.25f * chances.y;
    const float3 hop = (float3)(0, 0, width + 0.9f * chances.x * chances.y * age);
    shown[index] =
        (float8)(point_out_of(placement.own, tail.xyz + hop), width * placement.own.cell,
                 point_out_of(placement.own, head.xyz + hop), presence * 4 * age * (1 - age));
}

/* In cells a stride. `grid` is indexed by the domain's coordinates. */
INLINE float3 course_at(Layout grid, global const float *u, global const float *v,
                        global const float *w, float3 position, float settling) {
    const float3 wind = sample_wind(grid, u, v, w, position) - (float3)(0, 0, settling);
    return wind / sqrt(dot(wind, wind) + 1);
}

/* Puffs that stand for the suspension. Each life starts in the air over a surface, at a height that
 * is drawn by the snow's mass there, and follows the wind. */
kernel void show_puffs(Layout block, global float8 *shown, Wisps wisps, LevelPlacement placement,
                       global const Surface *surfaces, int surface_count,
                       global const float *concentrations, global const float *u,
                       global const float *v, global const float *w, float settling) {
    const uint index = wisps.first + get_global_id(0);
    if (get_global_id(0) >= (size_t)wisps.count) {
        return;
    }
    const Layout grid = domain_of(block);
    const float lives = wisps.phase + unit_of(scramble(index));
    const uint key = hash_of(index, wisps.lives + (uint)lives);
    const float age = lives - floor(lives);
    const float2 spot = even_point(key, 0);
    const float2 chances = even_point(hash_of(key, 1), 0);
    global const Surface *start = surfaces + key % surface_count;

    float mass = 0;
    float3 position =
        (float3)(convert_float2(vload2(0, start->cell)) + (float2)(spot.x, HAS_Y ? spot.y : 0.5f),
                 start->height);
    for (int z = (int)start->height; z < start->ceiling; z++) {
        const float here = concentrations[at(grid, start->cell[AXIS_X], start->cell[AXIS_Y], z)];
        mass += here;
        position.z = here > mass * unit_of(hash_of(key, z + 2)) ? fmax(z + chances.y, start->height)
                                                                : position.z;
    }
    float presence =
        clamp(4 * (sqrt(mass * placement.own.cell / DENSE_MASS) - chances.x), 0.0f, 1.0f);
    float3 course = 0;
    for (float left = age * PUFF_STRIDES; left > 0 && presence > 0; left--) {
        course = course_at(grid, u, v, w, position, settling);
        position += course * fmin(left, 1.0f);
        presence *= is_in_block(block, position) &&
                    all(position > 0 & position < convert_float3(size_of(grid)));
    }
    const float width = 0.3f + 0.4f * age;
    shown[index] = (float8)(point_out_of(placement.own, position - WISP_LENGTH * course),
                            width * placement.own.cell, point_out_of(placement.own, position),
                            is_covered(placement, position) ? 0 : presence * 2 * age * (1 - age));
}
