/* The stresses of an eddy viscosity, and their force on the wind. The host defines LATERAL as 1 if
 * level strain meets a further viscosity, `lateral`, and else as 0. */
#include "models/wind/strain.cl"

/* Orders viscosities as unsigned numbers, with the 0 of a cell without air last. */
INLINE Bits rank_of(Floats viscosity) {
    return AS_BITS(viscosity) - 1;
}

INLINE Bits lesser(Bits a, Bits b) {
    return a < b ? a : b;
}

/* On the low edge of cell i that runs across the strides a and b, of the velocities along them. The
 * viscosity there is the mean over the cells with air, but not far above the least: one of them
 * may lie behind a wall, where no face reckons with it. */
INLINE Floats shear_stress(IN(float) viscosity, IN(float) along_a, IN(float) along_b, Index i,
                           Index a, Index b) {
    const Floats sum = LOAD(viscosity, i) + LOAD(viscosity, i - a) + LOAD(viscosity, i - b) +
                       LOAD(viscosity, i - a - b);
    const Floats count = one_if(LOAD(viscosity, i) > 0) + one_if(LOAD(viscosity, i - a) > 0) +
                         one_if(LOAD(viscosity, i - b) > 0) +
                         one_if(LOAD(viscosity, i - a - b) > 0);
    const Floats least = AS_FLOATS(
        1 + lesser(lesser(rank_of(LOAD(viscosity, i)), rank_of(LOAD(viscosity, i - a))),
                   lesser(rank_of(LOAD(viscosity, i - b)), rank_of(LOAD(viscosity, i - a - b)))));
    return smaller(sum / (count + 1e-9f), 4 * least) *
           (LOAD(along_a, i) - LOAD(along_a, i - b) + LOAD(along_b, i) - LOAD(along_b, i - a));
}

INLINE void stream_viscosities(IN(float) viscosity, IN(float) lateral, Index i, Index j) {
    stream(viscosity, i);
    if (LATERAL) {
        stream(lateral, j);
    }
}

/* An edge's stress is named by the axis that it runs along. */
kernel void find_shear(Layout grid, OUT(float) shear_x, OUT(float) shear_y, OUT(float) shear_z,
                       IN(float) u, IN(float) v, IN(float) w, IN(float) viscosity,
                       IN(float) lateral) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        stream_xyz(u, v, w, i);
        stream_shears(shear_x, shear_y, shear_z, i);
        stream_viscosities(viscosity, lateral, i, i);
        STORE(shear_y, i, shear_stress(viscosity, u, w, i, X, Z));
        if (HAS_Y) {
            STORE(shear_x, i, shear_stress(viscosity, v, w, i, Y, Z));
            const Floats further =
                LATERAL ? 0.25f *
                              (LOAD(lateral, i) + LOAD(lateral, i - X) + LOAD(lateral, i - Y) +
                               LOAD(lateral, i - X - Y)) *
                              (LOAD(u, i) - LOAD(u, i - Y) + LOAD(v, i) - LOAD(v, i - X))
                        : -0.0f;
            STORE(shear_z, i, shear_stress(viscosity, u, v, i, X, Y) + further);
        }
    }
}

/* These two give the pull on a face's volume through the open parts of two of its sides, out of
 * 2 FACE_OPEN. What the closed parts take is the wall function's. */
INLINE Floats pull_across(IN(float) shear, IN(uchar) open, Index i, Index own, Index step) {
    return (LOAD(open, i + step) + LOAD(open, i + step - own)) * LOAD(shear, i + step) -
           (LOAD(open, i) + LOAD(open, i - own)) * LOAD(shear, i);
}

INLINE Floats pull_along(IN(float) q, IN(float) viscosity, IN(uchar) open, Index i, Index own) {
    return 2 * ((LOAD(open, i) + LOAD(open, i + own)) * LOAD(viscosity, i) *
                    (LOAD(q, i + own) - LOAD(q, i)) -
                (LOAD(open, i) + LOAD(open, i - own)) * LOAD(viscosity, i - own) *
                    (LOAD(q, i) - LOAD(q, i - own)));
}

/* The lateral viscosity's stress along x, and against it along y. With its shear, that is the same
 * however the grid is turned. */
INLINE Floats lateral_stress(Layout grid, IN(float) u, IN(float) v, IN(float) lateral, Index i) {
    return LOAD(lateral, i) * (LOAD(u, i + X) - LOAD(u, i) - LOAD(v, i + Y) + LOAD(v, i));
}

INLINE Floats pull_lateral(Layout grid, IN(float) u, IN(float) v, IN(float) lateral, IN(uchar) open,
                           Index i, Index own) {
    return LATERAL
               ? (LOAD(open, i) + LOAD(open, i + own)) * lateral_stress(grid, u, v, lateral, i) -
                     (LOAD(open, i) + LOAD(open, i - own)) *
                         lateral_stress(grid, u, v, lateral, i - own)
               : -0.0f;
}

/* A bound on it round a face, as a plain viscosity that would be as stiff. */
INLINE Floats lateral_round(Layout grid, IN(float) lateral, Index i, Index own, Index across) {
    return LATERAL ? (1.0f / 3) * (LOAD(lateral, i) + LOAD(lateral, i - own)) +
                         (1.0f / 6) *
                             (LOAD(lateral, i + across) + LOAD(lateral, i - across) +
                              LOAD(lateral, i - own + across) + LOAD(lateral, i - own - across))
                   : -0.0f;
}

/* Where explicit diffusion would be unstable, the force only goes part of the way to its new value.
 * That makes it a damped wave, stable at any viscosity, which lags by a few steps and leaves a
 * steady flow exact. `around` bounds what the cells beside the face add to its edges. */
INLINE void relax(OUT(float) force, Floats pull, IN(float) viscosity, Floats around, Floats lateral,
                  IN(uchar) open, Index i, Index own, float dt_over_h, float memory, float adds) {
    const Floats spread = 1 / larger(LOAD(open, i), LEAST_VOLUME * FACE_OPEN);
    const Floats between = 0.5f * (LOAD(viscosity, i) + LOAD(viscosity, i - own));
    const Floats stiffness = 2 * DIMENSIONS * FACE_OPEN * dt_over_h * spread *
                             (between + larger(between, around) + lateral);
    const Floats share = 1 / larger(stiffness, 1);
    STORE(force, i,
          only_if(LOAD(open, i) > 0,
                  share * 0.5f * spread * pull + (memory * (1 - share) + adds) * LOAD(force, i)));
}

/* h times the divergence of the stresses. `dt_over_h` is dt / h; `memory` is 1, or 0 to have no
 * lag; `adds` is 1 to keep the forces that are there, else 0. */
kernel void find_eddy_force(Layout grid, OUT(float) force_x, OUT(float) force_y, OUT(float) force_z,
                            IN(float) shear_x, IN(float) shear_y, IN(float) shear_z, IN(float) u,
                            IN(float) v, IN(float) w, IN(float) viscosity, IN(float) lateral,
                            IN(uchar) open_x, IN(uchar) open_y, IN(uchar) open_z, float dt_over_h,
                            float memory, float adds) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        stream_xyz(u, v, w, i + Z);
        stream_shears(shear_x, shear_y, shear_z, i + Z);
        stream_xyz(force_x, force_y, force_z, i);
        stream_viscosities(viscosity, lateral, i + Z, i + Y);
        if (faces_are_closed(open_x, open_y, open_z, i)) {
            STORE(force_x, i, (Floats)0);
            if (HAS_Y) {
                STORE(force_y, i, (Floats)0);
            }
            STORE(force_z, i, (Floats)0);
            continue;
        }
        const Floats around = (LOAD(viscosity, i - X) + LOAD(viscosity, i + X) +
                               LOAD(viscosity, i - Z) + LOAD(viscosity, i + Z) +
                               (HAS_Y ? LOAD(viscosity, i - Y) + LOAD(viscosity, i + Y) : 0)) *
                              (0.5f / (DIMENSIONS - 1));
        const Floats pull_x = pull_along(u, viscosity, open_x, i, X) +
                              pull_lateral(grid, u, v, lateral, open_x, i, X) +
                              pull_across(shear_y, open_z, i, X, Z) +
                              (HAS_Y ? pull_across(shear_z, open_y, i, X, Y) : 0);
        relax(force_x, pull_x, viscosity, around, lateral_round(grid, lateral, i, X, Y), open_x, i,
              X, dt_over_h, memory, adds);
        if (HAS_Y) {
            const Floats pull_y = pull_along(v, viscosity, open_y, i, Y) -
                                  pull_lateral(grid, u, v, lateral, open_y, i, Y) +
                                  pull_across(shear_z, open_x, i, Y, X) +
                                  pull_across(shear_x, open_z, i, Y, Z);
            relax(force_y, pull_y, viscosity, around, lateral_round(grid, lateral, i, Y, X), open_y,
                  i, Y, dt_over_h, memory, adds);
        }
        const Floats pull_z = pull_along(w, viscosity, open_z, i, Z) +
                              pull_across(shear_y, open_x, i, Z, X) +
                              (HAS_Y ? pull_across(shear_x, open_y, i, Z, Y) : 0);
        relax(force_z, pull_z, viscosity, around, -0.0f, open_z, i, Z, dt_over_h, memory, adds);
    }
}
