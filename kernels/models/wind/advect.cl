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
#include "grid/grid.cl"

/* What goes through the sides of a face's control volume, summed over the axes. */
typedef struct Fluxes {
    float carried;   /* on each side, twice the speed times its value's distance from the face's */
    float curvature; /* h^2 laplacian q */
} Fluxes;

/* Of a side's two values, the one from upwind, drawn towards their mean by less damping. */
INLINE float from_upwind(float speed, float from_below, float from_above) {
    const float upwind = as_int(speed) < 0 ? from_above : from_below;
    const float mean = 0.5f * (from_below + from_above);
    return DAMPING == 1 ? upwind : mean + DAMPING * (upwind - mean);
}

/* `carrier` is the velocity along one axis, `step` its stride, and `own` the stride of q's own
 * direction. The value on a side is the mean of its two nodes, and then distances are in halves.
 * With `upwind` it is less a sixth of the curvature upwind, and they are in sixths. */
INLINE Fluxes fluxes_along(IN(float) q, IN(float) carrier, Index i, Index step, Index own,
                           bool upwind) {
    const float low = q[i] - q[i - step];
    const float high = q[i + step] - q[i];
    const float speed_low = carrier[i] + carrier[i - own];
    const float speed_high = carrier[i + step] + carrier[i + step - own];
    float to_low = low;
    float to_high = high;
    if (upwind) {
        to_low = from_upwind(speed_low, 4 * low - (q[i - step] - q[i - 2 * step]), 2 * low + high);
        to_high =
            from_upwind(speed_high, 2 * high + low, 4 * high - (q[i + 2 * step] - q[i + step]));
    }
    const Fluxes fluxes = {speed_low * to_low + speed_high * to_high, high - low};
    return fluxes;
}

INLINE Fluxes both(Fluxes a, Fluxes b) {
    const Fluxes sum = {a.carried + b.carried, a.curvature + b.curvature};
    return sum;
}

/* h times the rate of change of q at i. */
INLINE float change(Layout grid, IN(float) q, IN(float) u, IN(float) v, IN(float) w,
                    IN(float) pressure, Index i, int axis, float diffusion, bool upwind) {
    const Index own = stride(grid, axis);
    Fluxes sum = both(fluxes_along(q, u, i, stride(grid, AXIS_X), own, upwind),
                      fluxes_along(q, w, i, stride(grid, AXIS_Z), own, upwind));
    if (HAS_Y) {
        sum = both(sum, fluxes_along(q, v, i, stride(grid, AXIS_Y), own, upwind));
    }
    const float unit = upwind ? 1.0f / 12 : 1.0f / 4;
    return pressure[i - own] - pressure[i] + diffusion * sum.curvature - unit * sum.carried;
}

/* Laminar walls drag a face by its clearance (see no_slip.cl), implicitly.
 *
 * Under 30 % it is also an orifice, and loses up to its whole dynamic pressure. It costs pressure
 * almost nothing to speed up so little air, yet its neighbours feel that speed in full; without the
 * loss, the two can feed each other until the flow blows up. */
INLINE float after_losses(float velocity, float clearance, float dt_over_h, float diffusion,
                          bool last) {
    const float square = clearance * clearance;
    const float dragged = square + (2 * dt_over_h * diffusion + 1e-12f) * (1 - square);
    const float narrowness = larger(1 - clearance * (1 / 0.3f), 0);
    const float weighted = velocity * square;
    return weighted / (last ? dragged + dt_over_h * narrowness * magnitude(weighted) : dragged);
}

/* `free` is 0 on a face that may not change, and for laminar flow its clearance. */
INLINE float advanced(float base, float change, uchar free, float dt_over_h, float diffusion,
                      bool last) {
    if (!TURBULENT) {
        return after_losses(base + dt_over_h * change, free * (1.0f / FACE_OPEN), dt_over_h,
                            diffusion, last);
    }
    return last ? one_if(free) * (base + dt_over_h * change)
                : base + one_if(free) * dt_over_h * change;
}

/* `dt_over_h` is the stage's dt / h, and `diffusion` is nu / h. */
#define STAGE_INPUTS                                                                               \
    IN(float)                                                                                      \
    u, IN(float) v, IN(float) w, IN(float) force_x, IN(float) force_y, IN(float) force_z,          \
        IN(uchar) free_x, IN(uchar) free_y, IN(uchar) free_z, IN(float) pressure, float dt_over_h, \
        float diffusion

#define ADVANCED(base, q, force, free, axis, last)                                      \
    advanced(base[i],                                                                   \
             change(grid, q, u, v, w, pressure, i, axis, diffusion, (last) || STEADY) + \
                 (TURBULENT ? force[i] : -0.0f),                                        \
             free[i], dt_over_h, diffusion, last)

kernel void advect_stage(Layout grid, OUT(float) next_u, OUT(float) next_v, OUT(float) next_w,
                         IN(float) base_u, IN(float) base_v, IN(float) base_w, STAGE_INPUTS) {
    const Index i = item_of_faces(grid);
    next_u[i] = ADVANCED(base_u, u, force_x, free_x, AXIS_X, false);
    if (HAS_Y) {
        next_v[i] = ADVANCED(base_v, v, force_y, free_y, AXIS_Y, false);
    }
    next_w[i] = ADVANCED(base_w, w, force_z, free_z, AXIS_Z, false);
}

/* In place, which spares a processor from fetching three more arrays only to overwrite them. */
kernel void advect_last(Layout grid, OUT(float) base_u, OUT(float) base_v, OUT(float) base_w,
                        STAGE_INPUTS) {
    const Index i = item_of_faces(grid);
    base_u[i] = ADVANCED(base_u, u, force_x, free_x, AXIS_X, true);
    if (HAS_Y) {
        base_v[i] = ADVANCED(base_v, v, force_y, free_y, AXIS_Y, true);
    }
    base_w[i] = ADVANCED(base_w, w, force_z, free_z, AXIS_Z, true);
}

/* Adds to the other forces what is left of the steady momentum equation, times h. */
kernel void add_momentum_residual(Layout grid, OUT(float) force_x, OUT(float) force_y,
                                  OUT(float) force_z, IN(float) u, IN(float) v, IN(float) w,
                                  IN(float) pressure, float diffusion) {
    const Index i = item_of_faces(grid);
    force_x[i] += change(grid, u, u, v, w, pressure, i, AXIS_X, diffusion, true);
    if (HAS_Y) {
        force_y[i] += change(grid, v, u, v, w, pressure, i, AXIS_Y, diffusion, true);
    }
    force_z[i] += change(grid, w, u, v, w, pressure, i, AXIS_Z, diffusion, true);
}
