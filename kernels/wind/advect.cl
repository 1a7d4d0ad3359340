/* One Runge-Kutta stage of the momentum equation:
 *
 *     next = base + dt (-(u . grad) u + nu laplacian u - grad p + the eddies' force)
 *
 * Advection is in flux form, less u div u. The two are equal in open air, and the difference keeps
 * partly open cells, where only the weighted flux balances, from being sources of momentum.
 *
 * The last stage is third-order upwind. Those before it only have to estimate the middle of the
 * step: their error is multiplied by dt once more, so central differences do, at half the cost.
 *
 * The host defines DAMPING, the share of upwinding's dissipation that is kept; with none the last
 * stage would be central, of fourth order.
 *
 * It defines TURBULENT as 0 or 1. With 1, closed faces come with the wall law's values, keep
 * them through the stages, and are cleared by the last. */
#include "common/grid.cl"

/* h times the rate of change of q at i, from transport and diffusion along one axis. `carrier` is
 * the velocity along that axis, `step` its stride, and `own` the stride of q's own direction. */
INLINE float change_along(IN(float) q, IN(float) carrier, Index i, Index step, Index own,
                          float diffusion, bool upwind) {
    const float low = q[i] - q[i - step];
    const float high = q[i + step] - q[i];

    /* Twice the speed through each side of the control volume. */
    const float speed_low = carrier[i] + carrier[i - own];
    const float speed_high = carrier[i + step] + carrier[i + step - own];
    if (!upwind) {
        return (diffusion - 0.25f * speed_high) * high - (diffusion + 0.25f * speed_low) * low;
    }
    /* The value on a side is the mean of its two nodes, less a sixth of the curvature upwind. The
     * terms are gathered by the differences that they multiply, which takes the fewest operations.
     */
    const float third_low = q[i + step] - q[i - 2 * step] - 3 * low;
    const float third_high = q[i + 2 * step] - q[i - step] - 3 * high;
    const float into_low = speed_low + DAMPING * magnitude(speed_low);
    const float into_high = speed_high - DAMPING * magnitude(speed_high);
    return (diffusion - (1.0f / 6) * speed_high - (1.0f / 12) * speed_low) * high -
           (diffusion + (1.0f / 6) * speed_low + (1.0f / 12) * speed_high) * low +
           (1.0f / 24) * (into_high * third_high + into_low * third_low);
}

INLINE float change(Layout grid, IN(float) q, IN(float) u, IN(float) v, IN(float) w,
                    IN(float) pressure, Index i, int axis, float diffusion, bool upwind) {
    const Index own = stride(grid, axis);
    const float across =
        HAS_Y ? change_along(q, v, i, stride(grid, AXIS_Y), own, diffusion, upwind) : 0;
    return change_along(q, u, i, stride(grid, AXIS_X), own, diffusion, upwind) + across +
           change_along(q, w, i, stride(grid, AXIS_Z), own, diffusion, upwind) -
           (pressure[i] - pressure[i - own]);
}

/* Laminar walls drag a face by its clearance (see no_slip.cl), implicitly.
 *
 * Under 30 % it is also an orifice, and loses up to its whole dynamic pressure. It costs pressure
 * almost nothing to speed up so little air, yet its neighbours feel that speed in full; without the
 * loss, the two can feed each other until the flow blows up. */
INLINE float after_losses(float velocity, float clearance, float pace, float diffusion, bool last) {
    const float narrowness = 1 - clearance * (1 / 0.3f);
    const float loss = last ? 0.5f * (narrowness + magnitude(narrowness)) * magnitude(velocity) : 0;
    const float square = clearance * clearance;
    return velocity * square /
           (square + pace * (loss * square + 2 * diffusion * (1 - square)) + 1e-12f);
}

/* `free` is 0 on a face that may not change, and for laminar flow its clearance. */
INLINE float advanced(float base, float change, uchar free, float pace, float diffusion,
                      bool last) {
    if (!TURBULENT) {
        return after_losses(base + pace * change, free * (1.0f / FACE_OPEN), pace, diffusion, last);
    }
    return last ? one_if(free) * (base + pace * change) : base + one_if(free) * pace * change;
}

#define ADVANCE(next, base, q, force, free, axis, upwind)                               \
    next[i] = advanced(base[i],                                                         \
                       change(grid, q, u, v, w, pressure, i, axis, diffusion, upwind) + \
                           (TURBULENT ? force[i] : 0),                                  \
                       free[i], pace, diffusion, upwind)

/* `pace` is the stage's dt / h, and `diffusion` is nu / h. */
#define STAGE(name, upwind)                                                                   \
    kernel void name(Layout grid, OUT(float) next_u, OUT(float) next_v, OUT(float) next_w,    \
                     IN(float) base_u, IN(float) base_v, IN(float) base_w, IN(float) u,       \
                     IN(float) v, IN(float) w, IN(float) force_x, IN(float) force_y,          \
                     IN(float) force_z, IN(uchar) free_x, IN(uchar) free_y, IN(uchar) free_z, \
                     IN(float) pressure, float pace, float diffusion) {                       \
        const Index i = item_of_faces(grid);                                                  \
        ADVANCE(next_u, base_u, u, force_x, free_x, AXIS_X, upwind);                          \
        if (HAS_Y) {                                                                          \
            ADVANCE(next_v, base_v, v, force_y, free_y, AXIS_Y, upwind);                      \
        }                                                                                     \
        ADVANCE(next_w, base_w, w, force_z, free_z, AXIS_Z, upwind);                          \
    }

STAGE(advect_central, false)
STAGE(advect_upwind, true)
