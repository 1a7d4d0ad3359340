/* The wind carrying itself, a component a launch. `dt_over_h` is dt / h. */
#include "models/wind/trace.cl"

INLINE bool item_is_face(Layout grid, int axis) {
    return item_is_within(grid.size[AXIS_X] + (axis == AXIS_X),
                          grid.size[AXIS_Y] + (axis == AXIS_Y),
                          grid.size[AXIS_Z] + (axis == AXIS_Z));
}

INLINE float3 node_of(int axis) {
    return (float3)(axis == AXIS_X ? 0 : 0.5f, axis == AXIS_Y ? 0 : 0.5f,
                    axis == AXIS_Z ? 0 : 0.5f);
}

kernel void look_back(Layout grid, global float *guess, global const float *q,
                      global const float *u, global const float *v, global const float *w,
                      global const uchar *free, int axis, float dt_over_h) {
    if (item_is_face(grid, axis)) {
        const Index i = item_in(grid);
        const float3 here = convert_float3(item_of_box()) + node_of(axis);
        const float3 from =
            brought_inside(grid, here - dt_over_h * wind_on_face(grid, u, v, w, axis, i));
        guess[i] = free[i] ? sample_field(grid, q, node_of(axis), from) : q[i];
    }
}

INLINE float clamp_to_corners(Layout grid, global const float *q, float3 place, float value) {
    const int3 corner = convert_int3(place + 1) - 1;
    global const float *first = q + at(grid, corner.x, HAS_Y ? corner.y : 0, corner.z);
    float least = first[0];
    float most = least;
    for (int index = 1; index < 4 << HAS_Y; index++) {
        const float other = first[(index & 1) + (index >> 1 & 1) * stride(grid, AXIS_Z) +
                                  (index >> 2) * stride(grid, AXIS_Y)];
        least = other < least ? other : least;
        most = other > most ? other : most;
    }
    return value < least ? least : value > most ? most : value;
}

INLINE float curvature(global const float *q, Index i, Index step) {
    return q[i - step] + q[i + step] - 2 * q[i];
}

/* `diffusion` is nu dt / h^2. `force` is that of the eddies, or null. */
kernel void correct_guess(Layout grid, global float *next, global const float *guess,
                          global const float *q, global const float *u, global const float *v,
                          global const float *w, global const float *force,
                          global const uchar *free, int axis, float dt_over_h, float diffusion) {
    if (!item_is_face(grid, axis)) {
        return;
    }
    const Index i = item_in(grid);
    const float3 node = node_of(axis);
    const float3 here = convert_float3(item_of_box()) + node;
    const float3 path = dt_over_h * wind_on_face(grid, u, v, w, axis, i);
    const float returned = sample_field(grid, guess, node, brought_inside(grid, here + path));
    const float carried = clamp_to_corners(grid, q, brought_inside(grid, here - path) - node,
                                           guess[i] + 0.5f * (q[i] - returned));
    const float spread = curvature(guess, i, 1) + curvature(guess, i, stride(grid, AXIS_Z)) +
                         (HAS_Y ? curvature(guess, i, stride(grid, AXIS_Y)) : 0);
    next[i] = free[i] ? carried + diffusion * spread + (force ? dt_over_h * force[i] : 0) : 0;
}
