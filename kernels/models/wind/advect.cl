/* One Runge-Kutta stage of the momentum equation:
 *
 *     next = base + dt (-(u . grad) u + nu laplacian u - grad p + the eddies' force)
 *
 * Advection is in flux form, less u div u. The two are equal in open air, and the difference keeps
 * partly open cells, where only the weighted flux balances, from being sources of momentum.
 *
 * The last stage is third-order upwind. Those before it only have to estimate the middle of the
 * step: their error is multiplied by dt once more, so central differences do, at half the cost. But
 * then a steady state depends a little on dt. The host defines STEADY as 1 to have upwind ones
 * instead.
 *
 * The host defines DAMPING, the share of upwinding's dissipation that is kept; with none the last
 * stage would be central, of fourth order.
 *
 * It defines TURBULENT as 0 or 1. With 1, closed faces come with the wall function's values, keep
 * them through the stages, and are cleared by the last. */
#include "grid/lanes.cl"

/* What goes through the sides of a face's control volume, summed over the axes. */
typedef struct Fluxes {
    Floats carried;   /* on each side, twice the speed times its value's distance from the face's */
    Floats curvature; /* h^2 laplacian q */
} Fluxes;

/* Of a side's two values, the one from upwind, drawn towards their mean by less damping. */
INLINE Floats from_upwind(Floats speed, Floats from_below, Floats from_above) {
    const Floats upwind = AS_BITS(speed) >= 0x80000000 ? from_above : from_below;
    const Floats mean = 0.5f * (from_below + from_above);
    return DAMPING == 1 ? upwind : mean + DAMPING * (upwind - mean);
}

/* `carrier` is the velocity along one axis, `step` its stride, and `own` the stride of q's own
 * direction. The value on a side is the mean of its two nodes, and then distances are in halves.
 * With `upwind` it is less a sixth of the curvature upwind, and they are in sixths. */
INLINE void add_fluxes_along(Fluxes *sum, IN(float) q, IN(float) carrier, Index i, Index step,
                             Index own, bool upwind) {
    const Floats low = LOAD(q, i) - LOAD(q, i - step);
    const Floats high = LOAD(q, i + step) - LOAD(q, i);
    const Floats speed_low = LOAD(carrier, i) + LOAD(carrier, i - own);
    const Floats speed_high = LOAD(carrier, i + step) + LOAD(carrier, i + step - own);
    Floats to_low = low;
    Floats to_high = high;
    if (upwind) {
        to_low = from_upwind(speed_low, 4 * low - (LOAD(q, i - step) - LOAD(q, i - 2 * step)),
                             2 * low + high);
        to_high = from_upwind(speed_high, 2 * high + low,
                              4 * high - (LOAD(q, i + 2 * step) - LOAD(q, i + step)));
    }
    sum->carried = speed_low * to_low + (speed_high * to_high + sum->carried);
    sum->curvature += high - low;
}

/* h times the rate of change of q at i. */
INLINE Floats change(Layout grid, IN(float) q, IN(float) u, IN(float) v, IN(float) w,
                     IN(float) pressure, Index i, int axis, float diffusion, bool upwind) {
    const Index own = stride(grid, axis);
    Fluxes sum = {-0.0f, -0.0f};
    add_fluxes_along(&sum, q, u, i, stride(grid, AXIS_X), own, upwind);
    add_fluxes_along(&sum, q, w, i, stride(grid, AXIS_Z), own, upwind);
    if (HAS_Y) {
        add_fluxes_along(&sum, q, v, i, stride(grid, AXIS_Y), own, upwind);
    }
    const float unit = upwind ? 1.0f / 12 : 1.0f / 4;
    return LOAD(pressure, i - own) - LOAD(pressure, i) + diffusion * sum.curvature -
           unit * sum.carried;
}

/* Laminar walls drag a face by its clearance (see no_slip.cl), implicitly.
 *
 * Under 30 % it is also an orifice, and loses up to its whole dynamic pressure. It costs pressure
 * almost nothing to speed up so little air, yet its neighbours feel that speed in full; without the
 * loss, the two can feed each other until the flow blows up. */
INLINE Floats after_losses(Floats velocity, Floats clearance, float dt_over_h, float diffusion,
                           bool last) {
    const Floats square = clearance * clearance;
    const Floats dragged = square + (2 * dt_over_h * diffusion + 1e-12f) * (1 - square);
    const Floats narrowness = clearance < 0.3f ? 1 - clearance * (1 / 0.3f) : 0;
    const Floats weighted = velocity * square;
    return only_if(clearance > 0,
                   weighted / (last ? dragged + dt_over_h * narrowness * fabs(weighted) : dragged));
}

/* `free` is 0 on a face that may not change, and for laminar flow its clearance. */
INLINE Floats advanced(Floats base, Floats change, IN(uchar) free, Index i, float dt_over_h,
                       float diffusion, bool last) {
    const Floats moved = base + dt_over_h * change;
    if (TURBULENT) {
        return LOAD(free, i) > 0 ? moved : last ? (Floats)0 : base;
    }
    return lanes_are(free, i, FACE_OPEN) ? moved
           : lanes_are(free, i, 0)       ? (Floats)0
                                         : after_losses(moved, LOAD(free, i) * (1.0f / FACE_OPEN),
                                                        dt_over_h, diffusion, last);
}

/* `dt_over_h` is the stage's dt / h, and `diffusion` is nu / h. */
#define STAGE_INPUTS                                                                               \
    IN(float)                                                                                      \
    u, IN(float) v, IN(float) w, IN(float) force_x, IN(float) force_y, IN(float) force_z,          \
        IN(uchar) free_x, IN(uchar) free_y, IN(uchar) free_z, IN(float) pressure, float dt_over_h, \
        float diffusion

#define THOSE_INPUTS \
    u, v, w, force_x, force_y, force_z, free_x, free_y, free_z, pressure, dt_over_h, diffusion

#define CHANGE(q, force, axis)                                                \
    (change(grid, q, u, v, w, pressure, i, axis, diffusion, last || STEADY) + \
     (TURBULENT ? LOAD(force, i) : (Floats)-0.0f))

#define ADVANCE(next, base, change, free) \
    STORE(next, i, advanced(LOAD(base, i), change, free, i, dt_over_h, diffusion, last))

/* The components are taken together, as they read much the same. Faces in solids and ghosts need no
 * fluxes. */
INLINE void advect(Layout grid, global float *next_u, global float *next_v, global float *next_w,
                   global const float *base_u, global const float *base_v,
                   global const float *base_w, STAGE_INPUTS, bool last) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        stream_xyz(u, v, w, i + 2 * stride(grid, AXIS_Z));
        stream_xyz(base_u, base_v, base_w, i);
        stream(pressure, i);
        if (!last) {
            stream_xyz(next_u, next_v, next_w, i);
        }
        if (TURBULENT) {
            stream_xyz(force_x, force_y, force_z, i);
        }
        Floats change_u = 0, change_v = 0, change_w = 0;
        if (!faces_are_closed(free_x, free_y, free_z, i)) {
            change_u = CHANGE(u, force_x, AXIS_X);
            change_v = HAS_Y ? CHANGE(v, force_y, AXIS_Y) : 0;
            change_w = CHANGE(w, force_z, AXIS_Z);
        }
        ADVANCE(next_u, base_u, change_u, free_x);
        if (HAS_Y) {
            ADVANCE(next_v, base_v, change_v, free_y);
        }
        ADVANCE(next_w, base_w, change_w, free_z);
    }
}

kernel void advect_stage(Layout grid, OUT(float) next_u, OUT(float) next_v, OUT(float) next_w,
                         IN(float) base_u, IN(float) base_v, IN(float) base_w, STAGE_INPUTS) {
    advect(grid, next_u, next_v, next_w, base_u, base_v, base_w, THOSE_INPUTS, false);
}

/* In place, which spares a processor from fetching three more arrays only to overwrite them. */
kernel void advect_last(Layout grid, OUT(float) base_u, OUT(float) base_v, OUT(float) base_w,
                        STAGE_INPUTS) {
    advect(grid, base_u, base_v, base_w, base_u, base_v, base_w, THOSE_INPUTS, true);
}

#define ADD_CHANGE(force, q, axis) \
    STORE(force, i, LOAD(force, i) + change(grid, q, u, v, w, pressure, i, axis, diffusion, true))

/* Adds to the other forces what is left of the steady momentum equation, times h. */
kernel void add_momentum_residual(Layout grid, OUT(float) force_x, OUT(float) force_y,
                                  OUT(float) force_z, IN(float) u, IN(float) v, IN(float) w,
                                  IN(float) pressure, float diffusion) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        stream_xyz(u, v, w, i + 2 * stride(grid, AXIS_Z));
        stream_xyz(force_x, force_y, force_z, i);
        stream(pressure, i);
        ADD_CHANGE(force_x, u, AXIS_X);
        if (HAS_Y) {
            ADD_CHANGE(force_y, v, AXIS_Y);
        }
        ADD_CHANGE(force_z, w, AXIS_Z);
    }
}
