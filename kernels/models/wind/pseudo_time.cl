/* The steady solver's implicit step in pseudo-time, by defect correction:
 *
 *     (1 / tau + A) change = the residual of the momentum equation
 *
 * A is first-order upwind advection and plain diffusion, with a cell's own coefficients for all
 * three of its faces. It only has to resemble the true operator, as the residual alone decides the
 * answer. Rates are times h, and `inertia` is h / tau. */
#include "models/wind/strain.cl"

typedef struct Stencil {
    float west, east, south, north, below, above;
    float diagonal;
    float speed;  /* |u| + |v| + |w| */
    float weight; /* of over-relaxation */
} Stencil;

#define COEFFICIENTS \
    IN(float) u, IN(float) v, IN(float) w, IN(float) viscosity, IN(float) lateral, float inertia

/* The weight is the best for the share of the diagonal that is diffusion (local relaxation, after
 * Ehrlich 1981). */
INLINE Stencil stencil_at(Layout grid, COEFFICIENTS, Index i) {
    const float upright = larger(larger(viscosity[i], viscosity[i - Z]),
                                 larger(viscosity[i - X], viscosity[i - (HAS_Y ? Y : 0)]));
    const float level =
        upright + (HAS_Y ? larger(lateral[i], larger(lateral[i - X], lateral[i - Y])) : 0);
    const float diffusion = 2 * (upright + (DIMENSIONS - 1) * level);
    const float across = HAS_Y ? v[i] : 0;
    const float speed = magnitude(u[i]) + magnitude(across) + magnitude(w[i]);
    const float diagonal = inertia + speed + diffusion;
    const Stencil stencil = {level + larger(u[i], 0),
                             level + larger(-u[i], 0),
                             level + larger(across, 0),
                             level + larger(-across, 0),
                             upright + larger(w[i], 0),
                             upright + larger(-w[i], 0),
                             diagonal,
                             speed,
                             2 / (1 + sqrt(larger(1 - square(diffusion / diagonal), 0)))};
    return stencil;
}

/* A narrow face's tie to the wind along its wall is stiff. */
INLINE float diagonal_of(Stencil stencil, uchar free) {
    return stencil.diagonal + 2 * stencil.speed * larger(1 - free * (1 / (NARROW * FACE_OPEN)), 0);
}

INLINE float neighbours_of(Layout grid, Stencil stencil, IN(float) q, Index i) {
    return stencil.west * q[i - X] + stencil.east * q[i + X] +
           (HAS_Y ? stencil.south * q[i - Y] + stencil.north * q[i + Y] : 0) +
           stencil.below * q[i - Z] + stencil.above * q[i + Z];
}

#define FREE_FACES IN(uchar) free_x, IN(uchar) free_y, IN(uchar) free_z
#define SYSTEM \
    IN(float) residual_x, IN(float) residual_y, IN(float) residual_z, FREE_FACES, COEFFICIENTS

/* A sweep from zero, which it leaves in `before`. */
kernel void start_momentum(Layout grid, OUT(float) change_x, OUT(float) change_y,
                           OUT(float) change_z, OUT(float) before_x, OUT(float) before_y,
                           OUT(float) before_z, SYSTEM) {
    const Index i = item_of_cells(grid);
    const Stencil stencil = stencil_at(grid, u, v, w, viscosity, lateral, inertia, i);
    change_x[i] = only_if(free_x[i], residual_x[i] / diagonal_of(stencil, free_x[i]));
    before_x[i] = 0;
    if (HAS_Y) {
        change_y[i] = only_if(free_y[i], residual_y[i] / diagonal_of(stencil, free_y[i]));
        before_y[i] = 0;
    }
    change_z[i] = only_if(free_z[i], residual_z[i] / diagonal_of(stencil, free_z[i]));
    before_z[i] = 0;
}

INLINE void relax(Layout grid, Stencil stencil, OUT(float) next, IN(float) change, float residual,
                  uchar free, Index i) {
    const float jacobi =
        (residual + neighbours_of(grid, stencil, change, i)) / diagonal_of(stencil, free);
    next[i] = only_if(free, next[i] + stencil.weight * (jacobi - next[i]));
}

/* A Jacobi sweep, over-relaxed against the last but one, which `next` holds: the second-order
 * Richardson method. It needs no order among the cells. */
kernel void relax_momentum(Layout grid, OUT(float) next_x, OUT(float) next_y, OUT(float) next_z,
                           IN(float) change_x, IN(float) change_y, IN(float) change_z, SYSTEM) {
    const Index i = item_of_faces(grid);
    const Stencil stencil = stencil_at(grid, u, v, w, viscosity, lateral, inertia, i);
    relax(grid, stencil, next_x, change_x, residual_x[i], free_x[i], i);
    if (HAS_Y) {
        relax(grid, stencil, next_y, change_y, residual_y[i], free_y[i], i);
    }
    relax(grid, stencil, next_z, change_z, residual_z[i], free_z[i], i);
}

INLINE void change_face(OUT(float) velocity, OUT(float) before, float change, uchar free, Index i) {
    before[i] = velocity[i];
    velocity[i] = only_if(free, velocity[i] + change);
}

/* It also clears the closed faces of the wall function's values. */
kernel void change_velocity(Layout grid, OUT(float) u, OUT(float) v, OUT(float) w,
                            OUT(float) before_x, OUT(float) before_y, OUT(float) before_z,
                            IN(float) change_x, IN(float) change_y, IN(float) change_z,
                            FREE_FACES) {
    const Index i = item_of_faces(grid);
    change_face(u, before_x, change_x[i], free_x[i], i);
    if (HAS_Y) {
        change_face(v, before_y, change_y[i], free_y[i], i);
    }
    change_face(w, before_z, change_z[i], free_z[i], i);
}

kernel void clear_closed_faces(Layout grid, OUT(float) velocity, IN(uchar) free) {
    const Index i = item_of_faces(grid);
    velocity[i] = only_if(free[i], velocity[i]);
}

/* Of the velocity, or of its change. */
kernel void find_squares(Layout grid, OUT(float) squares, IN(float) u, IN(float) v, IN(float) w,
                         IN(float) before_x, IN(float) before_y, IN(float) before_z, FREE_FACES,
                         IN(uchar) air, int is_change) {
    const Index i = item_of_cells(grid);
    const float sum =
        only_if(free_x[i], square(u[i] - only_if(is_change, before_x[i]))) +
        (HAS_Y ? only_if(free_y[i], square(v[i] - only_if(is_change, before_y[i]))) : 0) +
        only_if(free_z[i], square(w[i] - only_if(is_change, before_z[i])));
    squares[i] = only_if(air[i], sum);
}

INLINE float exchange_along(IN(float) potential, IN(float) velocity, IN(uchar) free,
                            float diffusion, Index i, Index step) {
    return free[i] * (diffusion + larger(velocity[i], 0)) * (potential[i] - potential[i - step]) +
           free[i + step] * (diffusion + larger(-velocity[i + step], 0)) *
               (potential[i] - potential[i + step]);
}

/* The projection takes the gradient of a potential from the velocity. The pressure that would do
 * that is (1 / tau + A) times the potential, as A nearly commutes with the gradient (Kay, Loghin
 * and Wathen 2002). This adds a share of the part from A, which SIMPLEC leaves out. */
kernel void correct_pressure(Layout grid, OUT(float) pressure, IN(float) potential, IN(float) u,
                             IN(float) v, IN(float) w, IN(float) viscosity, FREE_FACES,
                             IN(uchar) air, float share) {
    const Index i = item_of_cells(grid);
    const float sum = exchange_along(potential, u, free_x, viscosity[i], i, X) +
                      (HAS_Y ? exchange_along(potential, v, free_y, viscosity[i], i, Y) : 0) +
                      exchange_along(potential, w, free_z, viscosity[i], i, Z);
    pressure[i] += only_if(air[i], share * sum / (air[i] + 1e-6f));
}
