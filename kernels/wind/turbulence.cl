/* Eddy viscosity and its stresses. Viscosities are over h, and rates of strain times h. */
#include "common/grid.cl"
#include "wind/shared.h"

/* Launder and Spalding (1974), with the sigma for which the log law is a solution. */
#define C_MU (ROOT_C_MU * ROOT_C_MU)
#define C_1 1.44f
#define C_2 1.92f
#define SIGMA_EPSILON (KARMAN * KARMAN / ((C_2 - C_1) * ROOT_C_MU))

/* No normal stress may turn negative (Durbin 1996), which bounds the eddies' time by this over the
 * strain. It keeps k from piling up where the wind meets a wall. */
#define LONGEST_STRAIN (0.57735f / C_MU)

#define SMAGORINSKY 0.1f

#define LEAST_ENERGY 1e-8f

#define X stride(grid, AXIS_X)
#define Y stride(grid, AXIS_Y)
#define Z stride(grid, AXIS_Z)

/* On the low edge of cell i that runs across the strides a and b, of the velocities along them. The
 * viscosity there is the mean over the cells with air. */
INLINE float shear_stress(IN(float) viscosity, IN(float) along_a, IN(float) along_b, Index i,
                          Index a, Index b) {
    const float sum = viscosity[i] + viscosity[i - a] + viscosity[i - b] + viscosity[i - a - b];
    const float count = one_if(viscosity[i] > 0) + one_if(viscosity[i - a] > 0) +
                        one_if(viscosity[i - b] > 0) + one_if(viscosity[i - a - b] > 0);
    return sum / (count + 1e-9f) * (along_a[i] - along_a[i - b] + along_b[i] - along_b[i - a]);
}

/* An edge's stress is named by the axis that it runs along. */
kernel void find_shear(Layout grid, OUT(float) shear_x, OUT(float) shear_y, OUT(float) shear_z,
                       IN(float) u, IN(float) v, IN(float) w, IN(float) viscosity) {
    const Index i = item_of_faces(grid);
    shear_y[i] = shear_stress(viscosity, u, w, i, X, Z);
    if (HAS_Y) {
        shear_x[i] = shear_stress(viscosity, v, w, i, Y, Z);
        shear_z[i] = shear_stress(viscosity, u, v, i, X, Y);
    }
}

/* These two give the pull on a face's volume through the open parts of two of its sides, out of
 * 2 FACE_OPEN. What the closed parts take is the wall law's. */
INLINE float pull_across(IN(float) shear, IN(uchar) open, Index i, Index own, Index step) {
    return (open[i + step] + open[i + step - own]) * shear[i + step] -
           (open[i] + open[i - own]) * shear[i];
}

INLINE float pull_along(IN(float) q, IN(float) viscosity, IN(uchar) open, Index i, Index own) {
    return 2 * ((open[i] + open[i + own]) * viscosity[i] * (q[i + own] - q[i]) -
                (open[i] + open[i - own]) * viscosity[i - own] * (q[i] - q[i - own]));
}

/* Where explicit diffusion would be unstable, the force only goes part of the way to its new value.
 * That makes it a damped wave, stable at any viscosity, which lags by a few steps and leaves a
 * steady flow exact. `around` bounds what the cells beside the face add to its edges. */
INLINE void relax(OUT(float) force, float pull, IN(float) viscosity, float around, IN(uchar) open,
                  Index i, Index own, float pace, float memory) {
    const float spread = 1 / larger(open[i], LEAST_VOLUME * FACE_OPEN);
    const float between = 0.5f * (viscosity[i] + viscosity[i - own]);
    const float stiffness =
        2 * DIMENSIONS * FACE_OPEN * pace * spread * (between + larger(between, around));
    const float share = 1 / larger(stiffness, 1);
    force[i] = only_if(open[i], share * 0.5f * spread * pull + memory * (1 - share) * force[i]);
}

/* h times the divergence of the stresses. `pace` is dt / h; `memory` is 1, or 0 to have no lag. */
kernel void find_eddy_force(Layout grid, OUT(float) force_x, OUT(float) force_y, OUT(float) force_z,
                            IN(float) shear_x, IN(float) shear_y, IN(float) shear_z, IN(float) u,
                            IN(float) v, IN(float) w, IN(float) viscosity, IN(uchar) open_x,
                            IN(uchar) open_y, IN(uchar) open_z, float pace, float memory) {
    const Index i = item_of_faces(grid);
    const float around = (viscosity[i - X] + viscosity[i + X] + viscosity[i - Z] +
                          viscosity[i + Z] + (HAS_Y ? viscosity[i - Y] + viscosity[i + Y] : 0)) *
                         (0.5f / (DIMENSIONS - 1));
    const float pull_x = pull_along(u, viscosity, open_x, i, X) +
                         pull_across(shear_y, open_z, i, X, Z) +
                         (HAS_Y ? pull_across(shear_z, open_y, i, X, Y) : 0);
    relax(force_x, pull_x, viscosity, around, open_x, i, X, pace, memory);
    if (HAS_Y) {
        const float pull_y = pull_along(v, viscosity, open_y, i, Y) +
                             pull_across(shear_z, open_x, i, Y, X) +
                             pull_across(shear_x, open_z, i, Y, Z);
        relax(force_y, pull_y, viscosity, around, open_y, i, Y, pace, memory);
    }
    const float pull_z = pull_along(w, viscosity, open_z, i, Z) +
                         pull_across(shear_y, open_x, i, Z, X) +
                         (HAS_Y ? pull_across(shear_x, open_y, i, Z, Y) : 0);
    relax(force_z, pull_z, viscosity, around, open_z, i, Z, pace, memory);
}

/* At a cell's centre: 2 S_ab for each plane, named as the edges are, and 2 (S_xx^2 + ...). */
typedef struct Strain {
    float shear_x, shear_y, shear_z;
    float stretch;
} Strain;

INLINE float shear_at_centre(IN(float) along_a, IN(float) along_b, Index i, Index a, Index b) {
    return 0.25f * (along_a[i + b] + along_a[i + b + a] - along_a[i - b] - along_a[i - b + a] +
                    along_b[i + a] + along_b[i + a + b] - along_b[i - a] - along_b[i - a + b]);
}

INLINE float square(float value) {
    return value * value;
}

INLINE Strain strain_at(Layout grid, IN(float) u, IN(float) v, IN(float) w, Index i) {
    const Strain strain = {HAS_Y ? shear_at_centre(v, w, i, Y, Z) : 0,
                           shear_at_centre(u, w, i, X, Z),
                           HAS_Y ? shear_at_centre(u, v, i, X, Y) : 0,
                           2 * (square(u[i + X] - u[i]) + (HAS_Y ? square(v[i + Y] - v[i]) : 0) +
                                square(w[i + Z] - w[i]))};
    return strain;
}

INLINE float size_of_strain(Strain strain) {
    return sqrt(strain.stretch + square(strain.shear_x) + square(strain.shear_y) +
                square(strain.shear_z));
}

/* How far the wall law rules in a cell: wholly up to a distance of 1, and not at all from 1.5. */
INLINE float wall_share(uchar distance) {
    return smaller((DISTANCE_FAR - distance) * (2.0f / DISTANCE_UNIT), 1);
}

/* In cells, as the `roughness` is. */
INLINE float mixing_length(uchar distance, float roughness) {
    return KARMAN * (larger(DISTANCE_IN_CELLS(distance), LEAST_MIXING_HEIGHT) + roughness);
}

/* Smagorinsky's (1963), or more where a wall or the ground keeps the eddies too small. */
kernel void find_subgrid_viscosity(Layout grid, OUT(float) viscosity, IN(float) u, IN(float) v,
                                   IN(float) w, IN(float) ground_mixing, IN(float) wall_stress,
                                   IN(uchar) distances, float roughness, float gust) {
    const Index i = item_of_faces(grid);
    const float in_the_open = square(SMAGORINSKY) * size_of_strain(strain_at(grid, u, v, w, i));
    const float at_wall =
        wall_share(distances[i]) * mixing_length(distances[i], roughness) * sqrt(wall_stress[i]);
    viscosity[i] = only_if(distances[i] != DISTANCE_NO_AIR,
                           larger(in_the_open, larger(at_wall, gust * ground_mixing[i])) + 1e-20f);
}

/* What the neighbours give a cell, times h: the rate at which they replace its k, and the changes
 * of k and epsilon. */
typedef struct Exchange {
    float rate;
    float energy;
    float dissipation;
} Exchange;

/* Upwind, so bounded. The harmonic mean of the viscosities is exact for epsilon in a log layer. */
INLINE Exchange exchange_with(Exchange sum, IN(float) energy, IN(float) dissipation,
                              IN(float) viscosity, Index i, Index other, float open,
                              float inwards) {
    const float carried = 0.5f * (inwards + magnitude(inwards));
    const float mixed =
        2 * viscosity[i] * viscosity[other] / (viscosity[i] + viscosity[other] + 1e-20f);
    const float rate = open * (carried + mixed);
    const Exchange more = {sum.rate + rate, sum.energy + rate * (energy[other] - energy[i]),
                           sum.dissipation + open * (carried + mixed * (1 / SIGMA_EPSILON)) *
                                                 (dissipation[other] - dissipation[i])};
    return more;
}

INLINE Exchange exchange_along(Exchange sum, IN(float) energy, IN(float) dissipation,
                               IN(float) viscosity, IN(float) velocity, IN(uchar) open, Index i,
                               Index step) {
    sum = exchange_with(sum, energy, dissipation, viscosity, i, i - step,
                        open[i] * (1.0f / FACE_OPEN), velocity[i]);
    return exchange_with(sum, energy, dissipation, viscosity, i, i + step,
                         open[i + step] * (1.0f / FACE_OPEN), -velocity[i + step]);
}

/* The stress on a cell's four edges times its strain; unlike the cell's own viscosity times the
 * strain squared, this stays near the truth in the steep profile above a wall. */
INLINE float shear_work(IN(float) shear, float strain, Index i, Index a, Index b) {
    return 0.25f * magnitude(strain * (shear[i] + shear[i + a] + shear[i + b] + shear[i + a + b]));
}

/* A step of k and epsilon. Sinks are point-implicit, and a cell's step is cut to what keeps the
 * exchange bounded, which slows its changes but leaves the steady state as it is. */
kernel void advance_k_epsilon(Layout grid, OUT(float) next_energy, OUT(float) next_dissipation,
                              OUT(float) next_viscosity, IN(float) energy, IN(float) dissipation,
                              IN(float) viscosity, IN(float) u, IN(float) v, IN(float) w,
                              IN(float) shear_x, IN(float) shear_y, IN(float) shear_z,
                              IN(uchar) open_x, IN(uchar) open_y, IN(uchar) open_z,
                              IN(float) wall_stress, IN(uchar) distances, Scales scales) {
    const Index i = item_of_faces(grid);
    Exchange sum = {0, 0, 0};
    sum = exchange_along(sum, energy, dissipation, viscosity, u, open_x, i, X);
    if (HAS_Y) {
        sum = exchange_along(sum, energy, dissipation, viscosity, v, open_y, i, Y);
    }
    sum = exchange_along(sum, energy, dissipation, viscosity, w, open_z, i, Z);
    const float pace = scales.pace / larger(scales.pace * sum.rate, 1);

    /* From here on, rates are times h. */
    const Strain strain = strain_at(grid, u, v, w, i);
    const float least_rate = size_of_strain(strain) * (1 / LONGEST_STRAIN);
    const float k = larger(energy[i], LEAST_ENERGY);
    const float decay = scales.cell * dissipation[i] / k;
    const float rate = larger(decay, least_rate);
    const float share = wall_share(distances[i]);
    const float per_length = 1 / mixing_length(distances[i], scales.roughness);
    const float in_the_open = viscosity[i] * strain.stretch +
                              shear_work(shear_y, strain.shear_y, i, X, Z) +
                              (HAS_Y ? shear_work(shear_x, strain.shear_x, i, Y, Z) +
                                           shear_work(shear_z, strain.shear_z, i, X, Y)
                                     : 0);
    const float at_wall = wall_stress[i] * sqrt(wall_stress[i]) * per_length;
    const float production = in_the_open + share * (at_wall - in_the_open);

    const float new_k =
        larger((k + pace * (sum.energy + production)) / (1 + pace * decay), LEAST_ENERGY);
    const float carried =
        (dissipation[i] + pace * (sum.dissipation + C_1 * production * rate / scales.cell)) /
        (1 + pace * C_2 * rate);
    /* Over a mixing length, this is epsilon; and no eddy is longer than the domain is high. */
    const float cubed = ROOT_C_MU * new_k * sqrt(ROOT_C_MU * new_k) / scales.cell;
    const float new_epsilon = larger(carried + share * (cubed * per_length - carried),
                                     cubed / (grid.size[AXIS_Z] + scales.roughness));
    const bool air = distances[i] != DISTANCE_NO_AIR;
    next_energy[i] = only_if(air, new_k);
    next_dissipation[i] = only_if(air, new_epsilon);
    next_viscosity[i] =
        only_if(air, C_MU * new_k * new_k /
                         larger(scales.cell * new_epsilon, (1 - share) * least_rate * new_k));
}
