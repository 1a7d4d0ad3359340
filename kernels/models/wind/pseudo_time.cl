/* The steady solver's implicit step in pseudo-time, by defect correction:
 *
 *     (1 / tau + A) change = the residual of the momentum equation
 *
 * A is first-order upwind advection and plain diffusion, with a cell's own coefficients for all
 * three of its faces. It only has to resemble the true operator, as the residual alone decides the
 * answer. Rates are times h, and `inertia` is h / tau. */
#include "models/wind/strain.cl"

typedef struct Stencil {
    Floats west, east, south, north, below, above;
    Floats diagonal;
    Floats speed;  /* |u| + |v| + |w| */
    Floats weight; /* of over-relaxation */
} Stencil;

#define COEFFICIENTS \
    IN(float) u, IN(float) v, IN(float) w, IN(float) viscosity, IN(float) lateral, float inertia

/* The weight is the best for the share of the diagonal that is diffusion (local relaxation, after
 * Ehrlich 1981). */
INLINE Stencil stencil_at(Layout grid, COEFFICIENTS, Index i) {
    stream_xyz(u, v, w, i);
    stream(viscosity, i);
    stream(HAS_Y ? lateral : viscosity, i);
    const Floats upright =
        larger(larger(LOAD(viscosity, i), LOAD(viscosity, i - Z)),
               larger(LOAD(viscosity, i - X), LOAD(viscosity, i - (HAS_Y ? Y : 0))));
    const Floats level =
        upright +
        (HAS_Y ? larger(LOAD(lateral, i), larger(LOAD(lateral, i - X), LOAD(lateral, i - Y))) : 0);
    const Floats diffusion = 2 * (upright + (DIMENSIONS - 1) * level);
    const Floats across = HAS_Y ? LOAD(v, i) : 0;
    const Floats speed = magnitude(LOAD(u, i)) + magnitude(across) + magnitude(LOAD(w, i));
    const Floats diagonal = inertia + speed + diffusion;
    const Stencil stencil = {level + larger(LOAD(u, i), 0),
                             level + larger(-LOAD(u, i), 0),
                             level + larger(across, 0),
                             level + larger(-across, 0),
                             upright + larger(LOAD(w, i), 0),
                             upright + larger(-LOAD(w, i), 0),
                             diagonal,
                             speed,
                             2 / (1 + sqrt(larger(1 - square(diffusion / diagonal), 0)))};
    return stencil;
}

/* A narrow face's tie to the wind along its wall is stiff. */
INLINE Floats diagonal_of(Stencil stencil, Floats free) {
    return stencil.diagonal + 2 * stencil.speed * larger(1 - free * (1 / (NARROW * FACE_OPEN)), 0);
}

INLINE Floats neighbours_of(Layout grid, Stencil stencil, IN(float) q, Index i) {
    return stencil.west * LOAD(q, i - X) + stencil.east * LOAD(q, i + X) +
           (HAS_Y ? stencil.south * LOAD(q, i - Y) + stencil.north * LOAD(q, i + Y) : 0) +
           stencil.below * LOAD(q, i - Z) + stencil.above * LOAD(q, i + Z);
}

#define FREE_FACES IN(uchar) free_x, IN(uchar) free_y, IN(uchar) free_z
#define SYSTEM \
    IN(float) residual_x, IN(float) residual_y, IN(float) residual_z, FREE_FACES, COEFFICIENTS

/* A sweep from zero, which it leaves in `before`. */
kernel void start_momentum(Layout grid, OUT(float) change_x, OUT(float) change_y,
                           OUT(float) change_z, OUT(float) before_x, OUT(float) before_y,
                           OUT(float) before_z, SYSTEM) {
    FOR_EACH_IN_RUN(i, grid) {
        const Stencil stencil = stencil_at(grid, u, v, w, viscosity, lateral, inertia, i);
        stream_xyz(change_x, change_y, change_z, i);
        stream_xyz(before_x, before_y, before_z, i);
        stream_xyz(residual_x, residual_y, residual_z, i);
        STORE(change_x, i,
              only_if(LOAD(free_x, i) > 0,
                      LOAD(residual_x, i) / diagonal_of(stencil, LOAD(free_x, i))));
        STORE(before_x, i, (Floats)0);
        if (HAS_Y) {
            STORE(change_y, i,
                  only_if(LOAD(free_y, i) > 0,
                          LOAD(residual_y, i) / diagonal_of(stencil, LOAD(free_y, i))));
            STORE(before_y, i, (Floats)0);
        }
        STORE(change_z, i,
              only_if(LOAD(free_z, i) > 0,
                      LOAD(residual_z, i) / diagonal_of(stencil, LOAD(free_z, i))));
        STORE(before_z, i, (Floats)0);
    }
}

INLINE void relax(Layout grid, Stencil stencil, OUT(float) next, IN(float) change, Floats residual,
                  Floats free, Index i) {
    const Floats jacobi =
        (residual + neighbours_of(grid, stencil, change, i)) / diagonal_of(stencil, free);
    STORE(next, i, only_if(free > 0, LOAD(next, i) + stencil.weight * (jacobi - LOAD(next, i))));
}

/* A Jacobi sweep, over-relaxed against the last but one, which `next` holds: the second-order
 * Richardson method. It needs no order among the cells. */
kernel void relax_momentum(Layout grid, OUT(float) next_x, OUT(float) next_y, OUT(float) next_z,
                           IN(float) change_x, IN(float) change_y, IN(float) change_z, SYSTEM) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        if (faces_are_closed(free_x, free_y, free_z, i)) {
            continue; /* start_momentum has cleared both arrays */
        }
        stream_xyz(next_x, next_y, next_z, i);
        stream_xyz(change_x, change_y, change_z, i + Z);
        stream_xyz(residual_x, residual_y, residual_z, i);
        const Stencil stencil = stencil_at(grid, u, v, w, viscosity, lateral, inertia, i);
        relax(grid, stencil, next_x, change_x, LOAD(residual_x, i), LOAD(free_x, i), i);
        if (HAS_Y) {
            relax(grid, stencil, next_y, change_y, LOAD(residual_y, i), LOAD(free_y, i), i);
        }
        relax(grid, stencil, next_z, change_z, LOAD(residual_z, i), LOAD(free_z, i), i);
    }
}

INLINE void change_face(OUT(float) velocity, OUT(float) before, Floats change, Floats free,
                        Index i) {
    STORE(before, i, LOAD(velocity, i));
    STORE(velocity, i, only_if(free > 0, LOAD(velocity, i) + change));
}

/* It also clears the closed faces of the wall function's values. */
kernel void change_velocity(Layout grid, OUT(float) u, OUT(float) v, OUT(float) w,
                            OUT(float) before_x, OUT(float) before_y, OUT(float) before_z,
                            IN(float) change_x, IN(float) change_y, IN(float) change_z,
                            FREE_FACES) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        change_face(u, before_x, LOAD(change_x, i), LOAD(free_x, i), i);
        if (HAS_Y) {
            change_face(v, before_y, LOAD(change_y, i), LOAD(free_y, i), i);
        }
        change_face(w, before_z, LOAD(change_z, i), LOAD(free_z, i), i);
    }
}

kernel void clear_closed_faces(Layout grid, OUT(float) velocity, IN(uchar) free) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        STORE(velocity, i, only_if(LOAD(free, i) > 0, LOAD(velocity, i)));
    }
}

/* Of the velocity, or of its change. */
kernel void find_squares(Layout grid, OUT(float) squares, IN(float) u, IN(float) v, IN(float) w,
                         IN(float) before_x, IN(float) before_y, IN(float) before_z, FREE_FACES,
                         IN(uchar) air, int is_change) {
    FOR_EACH_IN_RUN(i, grid) {
        const Floats sum =
            only_if(LOAD(free_x, i) > 0,
                    square(LOAD(u, i) - (is_change ? LOAD(before_x, i) : (Floats)0))) +
            (HAS_Y ? only_if(LOAD(free_y, i) > 0,
                             square(LOAD(v, i) - (is_change ? LOAD(before_y, i) : (Floats)0)))
                   : 0) +
            only_if(LOAD(free_z, i) > 0,
                    square(LOAD(w, i) - (is_change ? LOAD(before_z, i) : (Floats)0)));
        STORE(squares, i, only_if(LOAD(air, i) > 0, sum));
    }
}

INLINE Floats exchange_along(IN(float) potential, IN(float) velocity, IN(uchar) free,
                             Floats diffusion, Index i, Index step) {
    return LOAD(free, i) * (diffusion + larger(LOAD(velocity, i), 0)) *
               (LOAD(potential, i) - LOAD(potential, i - step)) +
           LOAD(free, i + step) * (diffusion + larger(-LOAD(velocity, i + step), 0)) *
               (LOAD(potential, i) - LOAD(potential, i + step));
}

/* The projection takes the gradient of a potential from the velocity. The pressure that would do
 * that is (1 / tau + A) times the potential, as A nearly commutes with the gradient (Kay, Loghin
 * and Wathen 2002). This adds a share of the part from A, which SIMPLEC leaves out. */
kernel void correct_pressure(Layout grid, OUT(float) pressure, IN(float) potential, IN(float) u,
                             IN(float) v, IN(float) w, IN(float) viscosity, FREE_FACES,
                             IN(uchar) air, float share) {
    FOR_EACH_IN_RUN(i, grid) {
        const Floats sum =
            exchange_along(potential, u, free_x, LOAD(viscosity, i), i, X) +
            (HAS_Y ? exchange_along(potential, v, free_y, LOAD(viscosity, i), i, Y) : 0) +
            exchange_along(potential, w, free_z, LOAD(viscosity, i), i, Z);
        STORE(pressure, i,
              LOAD(pressure, i) + only_if(LOAD(air, i) > 0, share * sum / (LOAD(air, i) + 1e-6f)));
    }
}
