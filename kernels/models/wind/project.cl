/* The projection: solve the Poisson equation A x = -div u by conjugate gradients, then take grad x
 * from the velocity. Step lengths stay on the device, in `scalars`, so the host never waits for
 * them. */
#include "models/wind/poisson_operator.cl"
#include "models/wind/shared.h"

INLINE float inflow_along(IN(float) velocity, IN(uchar) open, Index i, Index step) {
    return open[i] * velocity[i] - open[i + step] * velocity[i + step];
}

/* -div u times h FACE_OPEN. */
kernel void find_divergence(Layout grid, OUT(float) inflow, IN(float) u, IN(float) v, IN(float) w,
                            IN(uchar) open_x, IN(uchar) open_y, IN(uchar) open_z, IN(uchar) air) {
    const Index i = item_of_cells(grid);
    const float sum = inflow_along(u, open_x, i, stride(grid, AXIS_X)) +
                      (HAS_Y ? inflow_along(v, open_y, i, stride(grid, AXIS_Y)) : 0) +
                      inflow_along(w, open_z, i, stride(grid, AXIS_Z));
    inflow[i] = one_if(air[i] > 0) * sum;
}

kernel void mark_air(Layout grid, OUT(float) marks, IN(uchar) air) {
    const Index i = item_of_cells(grid);
    marks[i] = one_if(air[i] > 0);
}

/* With no outlet the equations have a solution only if the inflows sum to zero. */
kernel void remove_imbalance(Layout grid, OUT(float) inflow, IN(uchar) air,
                             constant float *scalars) {
    const Index i = item_of_cells(grid);
    const float balanced = inflow[i] - scalars[SCALAR_IMBALANCE] / scalars[SCALAR_AIR_CELLS];
    inflow[i] = one_if(air[i] > 0) * balanced;
}

INLINE float opening_of_top(Layout grid, global const uchar *open_z, global const uchar *air,
                            Index i) {
    return air[i] > 0 ? open_z[i + stride(grid, AXIS_Z)] : 0;
}

kernel void mark_top(Layout grid, global float *marks, global const uchar *open_z,
                     global const uchar *air) {
    const SideItem item = item_of_side(grid, AXIS_Z);
    if (item.exists) {
        const Index i = item.start + (grid.size[AXIS_Z] - 1) * stride(grid, AXIS_Z);
        marks[i] = opening_of_top(grid, open_z, air, i);
    }
}

/* A nested grid instead lets it out evenly through the top, from now on. */
kernel void let_out_imbalance(Layout grid, global float *inflow, global InflowValue *inflow_values,
                              global const uchar *open_z, global const uchar *air,
                              constant float *scalars, float gust) {
    const SideItem item = item_of_side(grid, AXIS_Z);
    if (item.exists) {
        const Index i = item.start + (grid.size[AXIS_Z] - 1) * stride(grid, AXIS_Z);
        const float rise = scalars[SCALAR_IMBALANCE] / larger(scalars[SCALAR_AIR_CELLS], 1);
        inflow[i] -= opening_of_top(grid, open_z, air, i) * rise;
        inflow_values[2 * item.number + 1].velocity[AXIS_Z] += rise / gust;
    }
}

/* 0 once the residual has vanished. */
INLINE float ratio(float numerator, float denominator) {
    const float quotient = numerator / denominator;
    return denominator > 1e-30f ? quotient : 0;
}

kernel void update_search_direction(Layout grid, OUT(float) direction, IN(float) preconditioned,
                                    constant float *scalars, int parity) {
    const Index i = item_of_cells(grid);
    const float beta =
        ratio(scalars[SCALAR_R_DOT_Z + parity], scalars[SCALAR_R_DOT_Z + 1 - parity]);
    direction[i] = preconditioned[i] + beta * direction[i];
}

kernel void apply_operator(Layout grid, OUT(float) a_direction, IN(float) direction, CONDUCTANCES,
                           IN(uchar) air) {
    const Index i = item_of_cells(grid);
    a_direction[i] = one_if(air[i] > 0) * apply(grid, c_x, c_y, c_z, direction, i);
}

/* `keep` is 0 in the first cycle, when x holds nothing yet. */
kernel void update_solution(Layout grid, OUT(float) x, OUT(float) residual, IN(float) direction,
                            IN(float) a_direction, constant float *scalars, int parity,
                            float keep) {
    const Index i = item_of_cells(grid);
    const float alpha = ratio(scalars[SCALAR_R_DOT_Z + parity], scalars[SCALAR_P_DOT_AP]);
    x[i] = keep * x[i] + alpha * direction[i];
    residual[i] -= alpha * a_direction[i];
}

INLINE void correct(OUT(float) velocity, IN(CONDUCTANCE) c, IN(float) x, Index i, Index step) {
    velocity[i] -= one_if(c[i]) * (x[i] - x[i - step]);
}

/* `to_pressure` is h / dt. */
kernel void subtract_gradient(Layout grid, OUT(float) u, OUT(float) v, OUT(float) w,
                              OUT(float) pressure, IN(float) x, CONDUCTANCES, float to_pressure) {
    const Index i = item_of_cells(grid);
    correct(u, c_x, x, i, stride(grid, AXIS_X));
    if (HAS_Y) {
        correct(v, c_y, x, i, stride(grid, AXIS_Y));
    }
    correct(w, c_z, x, i, stride(grid, AXIS_Z));
    pressure[i] += to_pressure * x[i];
}

/* The larger magnitude of the two, in a form that lets NaN through. */
INLINE float faster_face(IN(float) velocity, Index i, Index step) {
    return 0.5f * (magnitude(velocity[i] + velocity[i + step]) +
                   magnitude(velocity[i] - velocity[i + step]));
}

/* What limits the step: the speeds along the axes, summed. */
kernel void find_speed(Layout grid, OUT(float) speed, IN(float) u, IN(float) v, IN(float) w,
                       IN(uchar) air) {
    const Index i = item_of_cells(grid);
    const float sum = faster_face(u, i, stride(grid, AXIS_X)) +
                      (HAS_Y ? faster_face(v, i, stride(grid, AXIS_Y)) : 0) +
                      faster_face(w, i, stride(grid, AXIS_Z));
    speed[i] = one_if(air[i] > 0) * sum;
}

/* Notes where the flow first blew up, before that has spread everywhere. One work item does, as it
 * has something to do at most once. */
kernel void find_fault(Layout grid, global float *scalars, global const float *speed) {
    if (get_global_id(0) > 0 || scalars[SCALAR_SPEED] < ABSURD_SPEED || scalars[SCALAR_FAULT] > 0) {
        return;
    }
    float fastest = 0;
    for (Index i = grid.first; i < at(grid, 0, 0, grid.size[AXIS_Z]); i++) {
        if (speed[i] > fastest) {
            fastest = speed[i];
            const int index = i - grid.first;
            scalars[SCALAR_FAULT + 1 + AXIS_X] = index % grid.stride[AXIS_Y];
            scalars[SCALAR_FAULT + 1 + AXIS_Y] = index % grid.stride[AXIS_Z] / grid.stride[AXIS_Y];
            scalars[SCALAR_FAULT + 1 + AXIS_Z] = index / grid.stride[AXIS_Z];
        }
    }
    scalars[SCALAR_FAULT] = fastest;
}
