/* The wall function: the log law, on the band of cells near a wall. */
#include "grid/lanes.cl"
#include "grid/log_law.h"
#include "models/wind/band.cl"

typedef struct Vectors {
    Floats x, y, z;
} Vectors;

INLINE Floats dot_of(Vectors a, Vectors b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE Floats size_of_vector(Vectors a) {
    return sqrt(dot_of(a, a));
}

INLINE Floats mean_along(global const float *velocity, global const uchar *open, Index i,
                         Index step) {
    const Floats low = LOAD(open, i);
    const Floats high = LOAD(open, i + step);
    return (low * LOAD(velocity, i) + high * LOAD(velocity, i + step)) / (low + high + 1e-6f);
}

INLINE Vectors wind_in(Layout grid, global const float *u, global const float *v,
                       global const float *w, OPENINGS, Index i) {
    const Vectors wind = {mean_along(u, open_x, i, 1),
                          HAS_Y ? mean_along(v, open_y, i, stride(grid, AXIS_Y)) : 0,
                          mean_along(w, open_z, i, stride(grid, AXIS_Z))};
    return wind;
}

INLINE Floats area_of_wall(Layout grid, OPENINGS, Index i) {
    const Vectors area = {LOAD(open_x, i + 1) - LOAD(open_x, i),
                          HAS_Y ? LOAD(open_y, i + stride(grid, AXIS_Y)) - LOAD(open_y, i) : 0,
                          LOAD(open_z, i + stride(grid, AXIS_Z)) - LOAD(open_z, i)};
    return size_of_vector(area) * (1.0f / FACE_OPEN);
}

INLINE Vectors normal_at(TILTS, Ints away, Index i) {
    const Floats a = (LOAD(first_tilts, i) - NO_TILT) * (1 / NORMAL_UNIT);
    const Floats b = (LOAD(second_tilts, i) - NO_TILT) * (1 / NORMAL_UNIT);
    const Floats most = only_if(away != BAND_SLIT,
                                TO_FLOATS(2 * (away & 1) - 1) * sqrt(larger(1 - a * a - b * b, 0)));
    const Ints axis = away >> 1;
    const Vectors normal = {axis == AXIS_X   ? most
                            : axis == AXIS_Y ? b
                                             : a,
                            axis == AXIS_Y   ? most
                            : axis == AXIS_X ? a
                                             : b,
                            axis == AXIS_Z   ? most
                            : axis == AXIS_X ? b
                                             : a};
    return normal;
}

/* What has to be looked up for one cell at a time. */
typedef struct Walls {
    EachLane log_law;
    EachLane velocity[AXIS_COUNT];
    EachLane fastest_slip;
} Walls;

INLINE void look_up_wall(Layout grid, Walls *walls, int lane, global const float *u,
                         global const float *v, global const float *w, OPENINGS, int part,
                         int distance, global const WallTable *table, float roughness, Index i) {
    walls->log_law.at[lane] = roughness > 0 ? wall_log_law(roughness, DISTANCE_IN_CELLS(distance))
                                            : table->log_law[distance];
    global const float *velocity =
        table->wall_velocity[part & BAND_ON_SIDE ? ((part & BAND_AWAY) ^ 1) + 1 : 0];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        walls->velocity[axis].at[lane] = velocity[axis];
    }
    if (distance < DISTANCE_ZERO) {
        /* Fed by the closed faces that copy it, a sliver could outrun the air above. */
        const Index next = i + step_towards(grid, part & BAND_AWAY);
        walls->fastest_slip.at[lane] =
            FIRST_LANE(size_of_vector(wind_in(grid, u, v, w, open_x, open_y, open_z, next)));
    }
}

/* For each air cell of the band: the wind along the wall, the stress on the wall, and `drag`, the
 * force on the cell over that wind. With k, the stress goes by the larger of the two friction
 * velocities (after Launder and Spalding 1974), so it does not vanish where the flow reattaches.
 * `viscosity` is nu / h, and `most_drag` keeps a step from turning the wind round. */
kernel void find_wall_stress(Layout grid, global float *slip_x, global float *slip_y,
                             global float *slip_z, global float *drag, global float *stress,
                             global const float *u, global const float *v, global const float *w,
                             OPENINGS, global float *energy, global const uchar *band,
                             global const uchar *distances, TILTS, global const WallTable *table,
                             global const float *roughnesses, float viscosity, float most_drag) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        if (lanes_are(band, i, 0) || !any_bit(LOAD_BYTES(band, i) & BAND_AIR)) {
            continue;
        }
        Walls walls = {.log_law = {(Floats)1}, .fastest_slip = {(Floats)INFINITY}};
        for (int lane = 0; lane < LANES; lane++) {
            if (band[i + lane] & BAND_AIR) {
                look_up_wall(grid, &walls, lane, u, v, w, open_x, open_y, open_z, band[i + lane],
                             distances[i + lane], table, roughnesses ? roughnesses[i + lane] : 0,
                             i + lane);
            }
        }
        const Ints away = LOAD_BYTES(band, i) & BAND_AWAY;
        const Vectors normal = normal_at(first_tilts, second_tilts, away, i);
        const Vectors air = wind_in(grid, u, v, w, open_x, open_y, open_z, i);
        const Vectors wind = {air.x - walls.velocity[AXIS_X].all,
                              air.y - walls.velocity[AXIS_Y].all,
                              air.z - walls.velocity[AXIS_Z].all};
        const Floats across = dot_of(wind, normal);
        const Vectors slip = {wind.x - across * normal.x, wind.y - across * normal.y,
                              wind.z - across * normal.z};
        const Floats unbounded = size_of_vector(slip);
        const Floats speed = smaller(unbounded, walls.fastest_slip.all);
        const Floats kept = unbounded > speed ? speed / unbounded : 1;
        Floats friction = KARMAN * speed / walls.log_law.all;
        if (energy) {
            /* A cell that the snow has just left has no k yet. */
            const Floats k =
                LOAD(energy, i) > 0 ? LOAD(energy, i) : friction * friction * (1 / ROOT_C_MU);
            STORE(energy, i, LOAD(band, i) >= BAND_AIR ? k : LOAD(energy, i));
            friction = larger(friction, sqrt(ROOT_C_MU * k));
        }
        const Floats stress_over_speed =
            larger(KARMAN * friction / walls.log_law.all,
                   viscosity / larger(DISTANCE_IN_CELLS(LOAD(distances, i)), 0.25f));
        const Floats area = away == BAND_SLIT ? 2 : area_of_wall(grid, open_x, open_y, open_z, i);
        STORE(slip_x, i, kept * slip.x);
        STORE(slip_y, i, kept * slip.y);
        STORE(slip_z, i, kept * slip.z);
        STORE(stress, i, stress_over_speed * speed);
        STORE(drag, i, smaller(stress_over_speed * area, most_drag));
    }
}

/* Adds to x the slip of the air that a solid cell stands behind, and to y how many cells that is.
 */
INLINE float2 slip_before(Layout grid, global const float *slip, int part, Index i) {
    float2 sum = 0;
    const int reach = part & BAND_DEEP ? 2 : 1;
    for (int bits = part & BAND_DIRECTIONS; bits; bits &= bits - 1) {
        sum += (float2)(slip[i + reach * step_towards(grid, 31 - clz(bits & -bits))], 1);
    }
    return sum;
}

/* For a closed face with no air of the band on either side. */
INLINE float slip_behind(Layout grid, global const float *slip, global const uchar *band, Index i,
                         Index step) {
    const float2 sum =
        slip_before(grid, slip, band[i], i) + slip_before(grid, slip, band[i - step], i - step);
    return sum.y > 0 ? sum.x / sum.y : 0;
}

INLINE void apply_to_faces(Layout grid, global float *velocity, global float *rate,
                           global const float *slip, global const float *drag,
                           global const uchar *open, global const uchar *free,
                           global const uchar *band, Index i, Index step, float dt_over_h) {
    const Mask here = LOAD(band, i) >= BAND_AIR;
    const Mask there = LOAD(band, i - step) >= BAND_AIR;
    const Mask is_closed = LOAD(band, i) > 0 && LOAD(open, i) == 0;
    const Mask is_slowed = (here || there) && LOAD(band, i) > 0 && LOAD(free, i) > 0;
    const Floats high = only_if(here, LOAD(slip, i));
    const Floats low = only_if(there, LOAD(slip, i - step));
    EachLane expected = {here && there ? 0.5f * (high + low) : high + low};

    const Floats share = LOAD(open, i) * (1.0f / FACE_OPEN);
    const Floats force =
        only_if(here, LOAD(drag, i) * high) + only_if(there, LOAD(drag, i - step) * low);
    const Floats excess = LOAD(velocity, i) - expected.all;
    const Floats tie = larger(1 - share * (1 / NARROW), 0) * dt_over_h *
                       (magnitude(excess) + magnitude(expected.all));
    const Floats loss =
        only_if(is_slowed,
                excess * tie / (1 + tie) + 0.5f * dt_over_h * force / larger(share, LEAST_VOLUME));
    if (rate) {
        STORE(rate, i, is_slowed ? -loss / dt_over_h : LOAD(rate, i));
    }

    for (int lane = any_bit(is_closed && !(here || there)) ? 0 : LANES; lane < LANES; lane++) {
        const Index j = i + lane;
        if (band[j] && !open[j] && !((band[j] | band[j - step]) & BAND_AIR)) {
            expected.at[lane] = slip_behind(grid, slip, band, j, step);
        }
    }
    STORE(velocity, i, is_closed ? expected.all : LOAD(velocity, i) - (rate ? (Floats)0 : loss));
}

/* Drags the open faces, and carries the wind along the wall on into the closed ones, so that
 * advection meets no steps. `dt_over_h` is dt / h. Unless the rates are null, the drag goes there,
 * as h times an acceleration. */
kernel void apply_wall_stress(Layout grid, global float *u, global float *v, global float *w,
                              global float *rate_x, global float *rate_y, global float *rate_z,
                              global const float *slip_x, global const float *slip_y,
                              global const float *slip_z, global const float *drag, OPENINGS,
                              global const uchar *free_x, global const uchar *free_y,
                              global const uchar *free_z, global const uchar *band,
                              float dt_over_h) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        if (lanes_are(band, i, 0) || !any_bit(LOAD_BYTES(band, i))) {
            continue;
        }
        apply_to_faces(grid, u, rate_x, slip_x, drag, open_x, free_x, band, i, 1, dt_over_h);
        if (HAS_Y) {
            apply_to_faces(grid, v, rate_y, slip_y, drag, open_y, free_y, band, i,
                           stride(grid, AXIS_Y), dt_over_h);
        }
        apply_to_faces(grid, w, rate_z, slip_z, drag, open_z, free_z, band, i, stride(grid, AXIS_Z),
                       dt_over_h);
    }
}
