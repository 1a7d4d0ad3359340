/* The stresses of an eddy viscosity, and their force on the wind. The host defines LATERAL as 1 if
 * level strain meets a further viscosity, `lateral`, and else as 0. */
#include "models/wind/strain.cl"

/* Orders viscosities as unsigned numbers, with the 0 of a cell without air last. */
INLINE uint rank_of(float viscosity) {
    return as_uint(viscosity) - 1;
}

/* On the low edge of cell i that runs across the strides a and b, of the velocities along them. The
 * viscosity there is the mean over the cells with air, but not far above the least: one of them
 * may lie behind a wall, where no face reckons with it. */
INLINE float shear_stress(IN(float) viscosity, IN(float) along_a, IN(float) along_b, Index i,
                          Index a, Index b) {
    const float sum = viscosity[i] + viscosity[i - a] + viscosity[i - b] + viscosity[i - a - b];
    const float count = one_if(viscosity[i] > 0) + one_if(viscosity[i - a] > 0) +
                        one_if(viscosity[i - b] > 0) + one_if(viscosity[i - a - b] > 0);
    const float least =
        as_float(1 + min(min(rank_of(viscosity[i]), rank_of(viscosity[i - a])),
                         min(rank_of(viscosity[i - b]), rank_of(viscosity[i - a - b]))));
    return smaller(sum / (count + 1e-9f), 4 * least) *
           (along_a[i] - along_a[i - b] + along_b[i] - along_b[i - a]);
}

/* An edge's stress is named by the axis that it runs along. */
kernel void find_shear(Layout grid, OUT(float) shear_x, OUT(float) shear_y, OUT(float) shear_z,
                       IN(float) u, IN(float) v, IN(float) w, IN(float) viscosity,
                       IN(float) lateral) {
    const Index i = item_of_faces(grid);
    shear_y[i] = shear_stress(viscosity, u, w, i, X, Z);
    if (HAS_Y) {
        shear_x[i] = shear_stress(viscosity, v, w, i, Y, Z);
        const float further =
            LATERAL ? 0.25f * (lateral[i] + lateral[i - X] + lateral[i - Y] + lateral[i - X - Y]) *
                          (u[i] - u[i - Y] + v[i] - v[i - X])
                    : -0.0f;
        shear_z[i] = shear_stress(viscosity, u, v, i, X, Y) + further;
    }
}

/* These two give the pull on a face's volume through the open parts of two of its sides, out of
 * 2 FACE_OPEN. What the closed parts take is the wall function's. */
INLINE float pull_across(IN(float) shear, IN(uchar) open, Index i, Index own, Index step) {
    return (open[i + step] + open[i + step - own]) * shear[i + step] -
           (open[i] + open[i - own]) * shear[i];
}

INLINE float pull_along(IN(float) q, IN(float) viscosity, IN(uchar) open, Index i, Index own) {
    return 2 * ((open[i] + open[i + own]) * viscosity[i] * (q[i + own] - q[i]) -
                (open[i] + open[i - own]) * viscosity[i - own] * (q[i] - q[i - own]));
}

/* The lateral viscosity's stress along x, and against it along y. With its shear, that is the same
 * however the grid is turned. */
INLINE float lateral_stress(Layout grid, IN(float) u, IN(float) v, IN(float) lateral, Index i) {
    return lateral[i] * (u[i + X] - u[i] - v[i + Y] + v[i]);
}

INLINE float pull_lateral(Layout grid, IN(float) u, IN(float) v, IN(float) lateral, IN(uchar) open,
                          Index i, Index own) {
    return LATERAL ? (open[i] + open[i + own]) * lateral_stress(grid, u, v, lateral, i) -
                         (open[i] + open[i - own]) * lateral_stress(grid, u, v, lateral, i - own)
                   : -0.0f;
}

/* A bound on it round a face, as a plain viscosity that would be as stiff. */
INLINE float lateral_round(Layout grid, IN(float) lateral, Index i, Index own, Index across) {
    return LATERAL ? (1.0f / 3) * (lateral[i] + lateral[i - own]) +
                         (1.0f / 6) * (lateral[i + across] + lateral[i - across] +
                                       lateral[i - own + across] + lateral[i - own - across])
                   : -0.0f;
}

/* Where explicit diffusion would be unstable, the force only goes part of the way to its new value.
 * That makes it a damped wave, stable at any viscosity, which lags by a few steps and leaves a
 * steady flow exact. `around` bounds what the cells beside the face add to its edges. */
INLINE void relax(OUT(float) force, float pull, IN(float) viscosity, float around, float lateral,
                  IN(uchar) open, Index i, Index own, float dt_over_h, float memory, float adds) {
    const float spread = 1 / larger(open[i], LEAST_VOLUME * FACE_OPEN);
    const float between = 0.5f * (viscosity[i] + viscosity[i - own]);
    const float stiffness = 2 * DIMENSIONS * FACE_OPEN * dt_over_h * spread *
                            (between + larger(between, around) + lateral);
    const float share = 1 / larger(stiffness, 1);
    force[i] =
        only_if(open[i], share * 0.5f * spread * pull + (memory * (1 - share) + adds) * force[i]);
}

/* h times the divergence of the stresses. `dt_over_h` is dt / h; `memory` is 1, or 0 to have no
 * lag; `adds` is 1 to keep the forces that are there, else 0. */
kernel void find_eddy_force(Layout grid, OUT(float) force_x, OUT(float) force_y, OUT(float) force_z,
                            IN(float) shear_x, IN(float) shear_y, IN(float) shear_z, IN(float) u,
                            IN(float) v, IN(float) w, IN(float) viscosity, IN(float) lateral,
                            IN(uchar) open_x, IN(uchar) open_y, IN(uchar) open_z, float dt_over_h,
                            float memory, float adds) {
    const Index i = item_of_faces(grid);
    const float around = (viscosity[i - X] + viscosity[i + X] + viscosity[i - Z] +
                          viscosity[i + Z] + (HAS_Y ? viscosity[i - Y] + viscosity[i + Y] : 0)) *
                         (0.5f / (DIMENSIONS - 1));
    const float pull_x =
        pull_along(u, viscosity, open_x, i, X) + pull_lateral(grid, u, v, lateral, open_x, i, X) +
        pull_across(shear_y, open_z, i, X, Z) + (HAS_Y ? pull_across(shear_z, open_y, i, X, Y) : 0);
    relax(force_x, pull_x, viscosity, around, lateral_round(grid, lateral, i, X, Y), open_x, i, X,
          dt_over_h, memory, adds);
    if (HAS_Y) {
        const float pull_y = pull_along(v, viscosity, open_y, i, Y) -
                             pull_lateral(grid, u, v, lateral, open_y, i, Y) +
                             pull_across(shear_z, open_x, i, Y, X) +
                             pull_across(shear_x, open_z, i, Y, Z);
        relax(force_y, pull_y, viscosity, around, lateral_round(grid, lateral, i, Y, X), open_y, i,
              Y, dt_over_h, memory, adds);
    }
    const float pull_z = pull_along(w, viscosity, open_z, i, Z) +
                         pull_across(shear_y, open_x, i, Z, X) +
                         (HAS_Y ? pull_across(shear_x, open_y, i, Z, Y) : 0);
    relax(force_z, pull_z, viscosity, around, -0.0f, open_z, i, Z, dt_over_h, memory, adds);
}
