/* One Runge-Kutta stage of the momentum equation:
 *
 *     next = base + dt (-(u . grad) u + nu laplacian u - grad p)
 *
 * Advection is the third-order upwind flux form, less u div u. The two are equal in open air, and
 * the difference keeps partly open cells, where only the weighted flux balances, from being
 * sources of momentum. */
#include "common/grid.cl"

/* h times the rate of change of q at i, from transport and diffusion along one axis. `carrier` is
 * the velocity along that axis, `step` its stride, and `own` the stride of q's own direction. */
INLINE float change_along(IN(float) q, IN(float) carrier, Index i, Index step, Index own,
                          float diffusion) {
    const float far_low = q[i - step] - q[i - 2 * step];
    const float low = q[i] - q[i - step];
    const float high = q[i + step] - q[i];
    const float far_high = q[i + 2 * step] - q[i + step];

    /* Twice the speed through each side of the control volume, and six times (q there - q here). */
    const float speed_low = carrier[i] + carrier[i - own];
    const float speed_high = carrier[i + step] + carrier[i + step - own];
    const float excess_low = speed_low > 0 ? far_low - 4 * low : -2 * low - high;
    const float excess_high = speed_high > 0 ? low + 2 * high : 4 * high - far_high;

    return (speed_low * excess_low - speed_high * excess_high) * (1.0f / 12) +
           diffusion * (high - low);
}

INLINE float change(Layout grid, IN(float) q, IN(float) u, IN(float) v, IN(float) w,
                    IN(float) pressure, Index i, int axis, float diffusion) {
    const Index own = stride(grid, axis);
    const float across = HAS_Y ? change_along(q, v, i, stride(grid, AXIS_Y), own, diffusion) : 0;
    return change_along(q, u, i, stride(grid, AXIS_X), own, diffusion) + across +
           change_along(q, w, i, stride(grid, AXIS_Z), own, diffusion) -
           (pressure[i] - pressure[i - own]);
}

/* `pace` is the stage's dt / h, and `diffusion` is nu / h. */
kernel void advect(Layout grid, OUT(float) next_u, OUT(float) next_v, OUT(float) next_w,
                   IN(float) base_u, IN(float) base_v, IN(float) base_w, IN(float) u, IN(float) v,
                   IN(float) w, IN(uchar) free_x, IN(uchar) free_y, IN(uchar) free_z,
                   IN(float) pressure, float pace, float diffusion) {
    const Index i = item_of_faces(grid);
    const float new_u = base_u[i] + pace * change(grid, u, u, v, w, pressure, i, AXIS_X, diffusion);
    next_u[i] = one_if(free_x[i]) * new_u;
    if (HAS_Y) {
        const float new_v =
            base_v[i] + pace * change(grid, v, u, v, w, pressure, i, AXIS_Y, diffusion);
        next_v[i] = one_if(free_y[i]) * new_v;
    }
    const float new_w = base_w[i] + pace * change(grid, w, u, v, w, pressure, i, AXIS_Z, diffusion);
    next_w[i] = one_if(free_z[i]) * new_w;
}
