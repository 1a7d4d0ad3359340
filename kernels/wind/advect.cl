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
 * The host defines TURBULENT as 0 or 1. With 1, closed faces come with the wall law's values, keep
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
    const float central =
        (diffusion - 0.25f * speed_high) * high - (diffusion + 0.25f * speed_low) * low;
    if (!upwind) {
        return central;
    }
    /* The value on a side is the mean of its two nodes, less a sixth of the curvature upwind. */
    const float curve_low = low - (q[i - step] - q[i - 2 * step]);
    const float curve = high - low;
    const float curve_high = (q[i + 2 * step] - q[i + step]) - high;
    const float into_low = 0.5f * (speed_low + magnitude(speed_low));
    const float into_high = 0.5f * (speed_high - magnitude(speed_high));
    return central +
           (1.0f / 12) * (into_high * (curve_high - curve) + into_low * (curve - curve_low) +
                          (speed_high - speed_low) * curve);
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

/* A face under 30 % open is an orifice, and loses up to its whole dynamic pressure, implicitly. It
 * costs pressure almost nothing to speed up so little air, yet its neighbours feel that speed in
 * full; without the loss, the two can feed each other until the flow blows up. The wall law
 * has its own remedy. */
INLINE float after_loss(float velocity, uchar open, float pace) {
    const float narrowness = 1 - open * (1 / (0.3f * FACE_OPEN));
    const float loss = 0.5f * (narrowness + magnitude(narrowness));
    return velocity / (1 + loss * pace * magnitude(velocity));
}

INLINE float advanced(float base, float change, uchar open, float pace, bool last) {
    const float velocity = base + one_if(open) * pace * change;
    return !last ? velocity
                 : one_if(open) * (TURBULENT ? velocity : after_loss(velocity, open, pace));
}

#define ADVANCE(next, base, q, force, free, axis, upwind)                               \
    next[i] = advanced(base[i],                                                         \
                       change(grid, q, u, v, w, pressure, i, axis, diffusion, upwind) + \
                           (TURBULENT ? force[i] : 0),                                  \
                       free[i], pace, upwind)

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
