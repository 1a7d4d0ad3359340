/* Solves the pressure's Poisson equation. Step lengths stay on the device, in `scalars`, so the
 * host never waits for them. */
#include "grid/fold.cl"
#include "models/wind/pressure/poisson_operator.cl"
#include "models/wind/shared.h"

/* 0 once the residual has vanished. */
INLINE float ratio(float numerator, float denominator) {
    const float quotient = numerator / denominator;
    return denominator > 1e-30f ? quotient : 0;
}

kernel void update_search_direction(Layout grid, OUT(float) direction, IN(float) preconditioned,
                                    constant float *scalars) {
    const float beta = ratio(scalars[SCALAR_R_DOT_Z], scalars[SCALAR_R_DOT_P]);
    FOR_EACH_IN_RUN(i, grid) {
        STORE(direction, i, LOAD(preconditioned, i) + beta * LOAD(direction, i));
    }
}

/* Folds p . A p and r . p. */
kernel void apply_operator(Layout grid, OUT(float) a_direction, global float *partials,
                           IN(float) direction, IN(float) residual, CONDUCTANCES,
                           IN(CONDUCTANCE) air) {
    local uint tree[LARGEST_TEAM];
    Floats p_dot_ap = 0;
    Floats r_dot_p = 0;
    FOR_EACH_IN_RUN(i, grid) {
        const Floats applied = -remainder_of(grid, c_x, c_y, c_z, air, direction, 0, i);
        STORE(a_direction, i, applied);
        p_dot_ap += LOAD(direction, i) * applied;
        r_dot_p += LOAD(direction, i) * LOAD(residual, i);
    }
    fold_team(partial_of(partials, 0), tree, AS_BITS(p_dot_ap), true);
    fold_team(partial_of(partials, 1), tree, AS_BITS(r_dot_p), true);
}

/* Folds the largest residual. In the first cycle x holds nothing yet. */
kernel void update_solution(Layout grid, OUT(float) x, OUT(float) residual, global float *partials,
                            IN(float) direction, IN(float) a_direction, constant float *scalars,
                            int is_first) {
    local uint tree[LARGEST_TEAM];
    const float alpha = ratio(scalars[SCALAR_R_DOT_P], scalars[SCALAR_P_DOT_AP]);
    Bits largest = 0;
    FOR_EACH_IN_RUN(i, grid) {
        const Floats left = LOAD(residual, i) - alpha * LOAD(a_direction, i);
        STORE(x, i, (is_first ? (Floats)0 : LOAD(x, i)) + alpha * LOAD(direction, i));
        STORE(residual, i, left);
        largest = larger_magnitude(largest, left);
    }
    fold_team(partial_of(partials, 0), tree, largest, false);
}
