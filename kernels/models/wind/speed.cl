/* What limits the step: a cell's speeds along the axes, summed. */
#include "grid/fold.cl"
#include "models/wind/shared.h"

/* As bits, so that NaN comes through. */
INLINE Floats faster_face(IN(float) velocity, Index i, Index step) {
    return AS_FLOATS(
        larger_magnitude(larger_magnitude(0, LOAD(velocity, i)), LOAD(velocity, i + step)));
}

INLINE Floats speed_at(Layout grid, IN(float) u, IN(float) v, IN(float) w, IN(uchar) air, Index i) {
    Floats sum = faster_face(u, i, stride(grid, AXIS_X)) + faster_face(w, i, stride(grid, AXIS_Z));
    if (HAS_Y) {
        sum += faster_face(v, i, stride(grid, AXIS_Y));
    }
    return LOAD(air, i) > 0 ? sum : 0;
}

kernel void find_speed(Layout grid, global float *partials, IN(float) u, IN(float) v, IN(float) w,
                       IN(uchar) air) {
    local uint tree[LARGEST_TEAM];
    Bits largest = 0;
    FOR_EACH_IN_RUN(i, grid) {
        largest = larger_magnitude(largest, speed_at(grid, u, v, w, air, i));
    }
    fold_team(partial_of(partials, 0), tree, largest, false);
}

/* Notes where the flow first blew up, before that has spread everywhere. One work item does, as it
 * has something to do at most once. */
kernel void find_fault(Layout grid, global float *scalars, global const float *u,
                       global const float *v, global const float *w, global const uchar *air) {
    if (get_global_id(0) > 0 || scalars[SCALAR_SPEED] < ABSURD_SPEED || scalars[SCALAR_FAULT] > 0) {
        return;
    }
    float fastest = 0;
    for (Index i = grid.first; i < at(grid, 0, 0, grid.size[AXIS_Z]); i++) {
        const float speed = FIRST_LANE(speed_at(grid, u, v, w, air, i));
        if (speed > fastest) {
            fastest = speed;
            const int index = i - grid.first;
            scalars[SCALAR_FAULT + 1 + AXIS_X] = index % grid.stride[AXIS_Z] % grid.stride[AXIS_Y];
            scalars[SCALAR_FAULT + 1 + AXIS_Y] = index % grid.stride[AXIS_Z] / grid.stride[AXIS_Y];
            scalars[SCALAR_FAULT + 1 + AXIS_Z] = index / grid.stride[AXIS_Z];
        }
    }
    scalars[SCALAR_FAULT] = fastest;
}
