/* Reads the wind at each surface, by the wall function's own law. */
#include "grid/constants.h"
#include "grid/log_law.h"
#include "models/snow/borders.cl"
#include "weather/ground_cover.h"

/* The jets between a fence's slats and under it are thinner than a cell. They fade over so many
 * times the open part of its height, behind it and before it, and being turbulent they drag harder
 * than the log law says. */
#define JET_REACH_BEHIND 2.9f
#define JET_REACH_BEFORE 0.1f
#define JET_DRAG 6.0f

/* A wall's own eddies sweep the ground at its foot, but a grid has the wall's drag there, spread
 * over whole cells. They reach out by this share of its height, up to so many metres. */
#define CORNER_SHARE 0.5f
#define WIDEST_CORNER 2.0f

typedef struct Air {
    global const float *u, *v, *w;
    global const uchar *open_x, *open_y, *open_z;
    global const float *energy; /* k, or null */
    global const float *viscosity;
    global const float *roughnesses; /* or null, if the wind has one for all surfaces */
    float usual_roughness;
} Air;

typedef struct Ground {
    global const Surface *surfaces;
    global const FloorGeometry *surroundings;
    int count; /* of the block's own */
    float cell;
} Ground;

INLINE float mean_along(global const float *velocity, global const uchar *open, Index i,
                        Index step) {
    const float low = open[i];
    const float high = open[i + step];
    return (low * velocity[i] + high * velocity[i + step]) / (low + high + 1e-6f);
}

INLINE float jet_factor(global const FloorGeometry *around, float height, float3 wind) {
    const float tallness = around->fence_top - around->fence_bottom;
    if (tallness <= 0 || height >= around->fence_top + tallness) {
        return 1;
    }
    const float2 offset = vload2(0, around->fence_offset);
    const float reach = around->fence_porosity * tallness *
                        (dot(offset, wind.xy) > 0 ? JET_REACH_BEHIND : JET_REACH_BEFORE);
    return 1 + JET_DRAG * around->fence_porosity * around->jet_excess *
                   exp(-sqrt(dot(offset, offset)) / reach);
}

/* The friction velocity that the wall function makes of the wind just above the snow. The two
 * nearest cells each give one, so nothing leaps as the surface passes from one into the next. */
INLINE float3 mean_friction(Layout grid, const Air *air, global const Surface *here, float3 normal,
                            float roughness) {
    const float lowest = here->height + LEAST_MIXING_HEIGHT - 0.5f;
    float3 sum = 0;
    for (int rise = 0; rise < 2; rise++) {
        const int z = min((int)lowest + rise, here->ceiling - 1);
        const Index i = at(grid, here->cell[AXIS_X], here->cell[AXIS_Y], z);
        const float3 wind =
            (float3)(mean_along(air->u, air->open_x, i, 1),
                     HAS_Y ? mean_along(air->v, air->open_y, i, stride(grid, AXIS_Y)) : 0,
                     mean_along(air->w, air->open_z, i, stride(grid, AXIS_Z)));
        const float distance = fmax(z + 0.5f - here->height, -0.5f) * normal.z;
        sum += (1 - fabs(lowest - floor(lowest) - rise)) * KARMAN /
               wall_log_law(roughness, distance) * wind;
    }
    return sum - normal * dot(normal, sum);
}

#define COLUMNS_AHEAD 16

/* The gusts at the surface come from the most energetic eddies above it that reach that far. In the
 * log layer all do, as their mixing length is KARMAN times their height. */
INLINE float turbulent_friction(Layout grid, const Air *air, global const Surface *here) {
    float greatest = 0;
    for (int z = (int)here->height; z < here->ceiling; z++) {
        const Index i = at(grid, here->cell[AXIS_X], here->cell[AXIS_Y], z);
        PREFETCH(air->viscosity, i + COLUMNS_AHEAD);
        PREFETCH(air->energy, i + COLUMNS_AHEAD);
        const float reaching =
            air->viscosity[i] / (KARMAN * larger(z + 0.5f - here->height, LEAST_MIXING_HEIGHT));
        greatest = larger(smaller(ROOT_C_MU * air->energy[i], reaching * reaching), greatest);
    }
    return sqrt(greatest);
}

/* The mean wind's, and then the turbulence's. */
INLINE float4 frictions_at(Layout grid, const Air *air, const Ground *ground, int index) {
    global const Surface *here = ground->surfaces + index;
    global const FloorGeometry *around = ground->surroundings + index;
    const Index i =
        at(grid, here->cell[AXIS_X], here->cell[AXIS_Y], min((int)here->height, here->ceiling - 1));
    const float roughness =
        air->roughnesses && air->roughnesses[i] > 0 ? air->roughnesses[i] : air->usual_roughness;
    float3 mean = mean_friction(grid, air, here,
                                normal_of(ground->surfaces, here, around, ground->cell), roughness);
    mean *= jet_factor(around, here->height, mean);
    const float turbulent =
        air->energy ? turbulent_friction(grid, air, here) : sqrt(dot(mean, mean));
    const bool is_sound = dot(mean, mean) + turbulent < 1e12f;
    return is_sound ? stress_share(roughness * ground->cell) * (float4)(mean, turbulent) : 0;
}

/* Whether a slope leads that way to another of the block's surfaces. */
INLINE bool leads_on(const Ground *ground, int index, int way) {
    global const Surface *here = ground->surfaces + index;
    return here->beside[way] >= 0 && here->beside[way] < ground->count &&
           border_of(ground->surfaces, here, ground->surroundings + index, way, ground->cell)
               .slopes;
}

/* In cells: how much further out the eddies reach of a wall that stands that way. */
INLINE float depth_in_corner(const Ground *ground, int index, int way) {
    const float widest = WIDEST_CORNER / ground->cell;
    float distance = 0.5f;
    for (; distance < widest && leads_on(ground, index, way); distance++) {
        index = ground->surfaces[index].beside[way];
    }
    const float wall = ground->surroundings[index].crests[way] - ground->surfaces[index].height;
    return fmin(widest, CORNER_SHARE * wall) - distance;
}

/* In a corner the frictions are the greatest that there are between it and the eddies' end, of the
 * mean only as far as it has the same line. */
kernel void read_surface_wind(Layout grid, global SurfaceWind *winds,
                              global const Surface *surfaces, int count,
                              global const FloorGeometry *surroundings, global const float *u,
                              global const float *v, global const float *w,
                              global const uchar *open_x, global const uchar *open_y,
                              global const uchar *open_z, global const float *energy,
                              global const float *viscosity, global const float *roughnesses,
                              float usual_roughness, float cell) {
    const size_t index = get_global_id(0);
    if (index >= (size_t)count) {
        return;
    }
    const Air air = {u,      v,      w,         open_x,      open_y,
                     open_z, energy, viscosity, roughnesses, usual_roughness};
    const Ground ground = {surfaces, surroundings, count, cell};
    const float4 own = frictions_at(grid, &air, &ground, index);
    const float speed = sqrt(dot(own.xyz, own.xyz));
    const float3 heading = own.xyz / (speed + 1e-9f);
    float2 swept = (float2)(speed, own.w);
    FOR_EACH_WAY(way) {
        int there = index;
        for (float left = depth_in_corner(&ground, index, way ^ 1);
             left > 0 && leads_on(&ground, there, way); left--) {
            there = surfaces[there].beside[way];
            const float4 other = frictions_at(grid, &air, &ground, there);
            swept = fmax(swept, mix(swept, (float2)(fabs(dot(other.xyz, heading)), other.w),
                                    fmin(left, 1.0f)));
        }
    }
    vstore3(swept.x * heading, 0, winds[index].mean);
    winds[index].turbulent = swept.y;
    winds[index].height = surfaces[index].height;
}
