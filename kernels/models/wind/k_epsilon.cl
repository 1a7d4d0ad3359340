/* The eddy viscosity of the steady mean, from the turbulence's energy k and dissipation epsilon. */
#include "models/wind/strain.cl"

/* Launder and Spalding (1974), with the sigma for which the log law is a solution. */
#define C_MU (ROOT_C_MU * ROOT_C_MU)
#define C_1 1.44f
#define C_2 1.92f
#define SIGMA_EPSILON (KARMAN * KARMAN / ((C_2 - C_1) * ROOT_C_MU))

/* No normal stress may turn negative, so the viscosity times the strain is at most this share of k
 * (Durbin 1996). */
#define REALISABLE_STRESS 0.57735f

/* The eddies' time is at most this over the strain, which keeps k from piling up where the wind
 * meets a wall. With the whole of that bound, the wind leaves sharp edges too little; with 0.6 of
 * it (Behnia, Parneix and Durbin 1998), it leaves smooth hills too soon. */
#define LONGEST_STRAIN (0.7f * REALISABLE_STRESS / C_MU)

/* The ground flattens large eddies, and upright edges shed level ones, so air mixes across the wind
 * faster than upwards. A diffusivity goes as the fourth power of its component's speed over
 * epsilon, and in a surface layer those speeds are as 1.9 to 1.25 (Panofsky and Dutton 1984). */
#define LATERAL_RATIO 5.3f

#define LEAST_ENERGY 1e-8f

/* What the neighbours give a cell, times h: the rate at which they replace its k, and the changes
 * of k and epsilon. */
typedef struct Exchange {
    Floats rate;
    Floats energy;
    Floats dissipation;
} Exchange;

/* Upwind, so bounded. The harmonic mean of the viscosities is exact for epsilon in a log layer. */
INLINE Exchange exchange_with(Exchange sum, IN(float) energy, IN(float) dissipation,
                              IN(float) viscosity, Index i, Index other, Floats open,
                              Floats inwards) {
    const Floats convection = 0.5f * (inwards + magnitude(inwards));
    const Floats diffusion = 2 * LOAD(viscosity, i) * LOAD(viscosity, other) /
                             (LOAD(viscosity, i) + LOAD(viscosity, other) + 1e-20f);
    const Floats rate = open * (convection + diffusion);
    const Exchange more = {sum.rate + rate,
                           sum.energy + rate * (LOAD(energy, other) - LOAD(energy, i)),
                           sum.dissipation + open * (convection + diffusion * (1 / SIGMA_EPSILON)) *
                                                 (LOAD(dissipation, other) - LOAD(dissipation, i))};
    return more;
}

INLINE Exchange exchange_along(Exchange sum, IN(float) energy, IN(float) dissipation,
                               IN(float) viscosity, IN(float) velocity, IN(uchar) open, Index i,
                               Index step) {
    sum = exchange_with(sum, energy, dissipation, viscosity, i, i - step,
                        LOAD(open, i) * (1.0f / FACE_OPEN), LOAD(velocity, i));
    return exchange_with(sum, energy, dissipation, viscosity, i, i + step,
                         LOAD(open, i + step) * (1.0f / FACE_OPEN), -LOAD(velocity, i + step));
}

/* The stress on a cell's four edges times its strain; unlike the cell's own viscosity times the
 * strain squared, this stays near the truth in the steep profile above a wall. */
INLINE Floats strain_production(IN(float) shear, Floats strain, Index i, Index a, Index b) {
    return 0.25f * magnitude(strain * (LOAD(shear, i) + LOAD(shear, i + a) + LOAD(shear, i + b) +
                                       LOAD(shear, i + a + b)));
}

/* What the mean flow does to a cell's turbulence. Rates are times h. */
typedef struct Sources {
    Floats production;
    Floats least_rate; /* at which the eddies turn over */
} Sources;

#define SHEARS IN(float) shear_x, IN(float) shear_y, IN(float) shear_z

INLINE Sources sources_at(Layout grid, IN(float) viscosity, global const float *lateral,
                          IN(float) u, IN(float) v, IN(float) w, SHEARS,
                          global const float *wall_stress, IN(uchar) distances, float roughness,
                          Index i) {
    stream_shears(shear_x, shear_y, shear_z, i + Z);
    stream(wall_stress, i);
    const Strain strain = strain_at(grid, u, v, w, i);
    const Floats per_length = 1 / mixing_length(LOAD(distances, i), roughness);
    const Floats in_the_open =
        LOAD(viscosity, i) * strain.stretch + strain_production(shear_y, strain.shear_y, i, X, Z) +
        (HAS_Y ? strain_production(shear_x, strain.shear_x, i, Y, Z) +
                     strain_production(shear_z, strain.shear_z, i, X, Y) +
                     LOAD(lateral, i) *
                         square(LOAD(u, i + X) - LOAD(u, i) - LOAD(v, i + Y) + LOAD(v, i))
               : 0);
    const Floats stress = wall_stress_at(wall_stress, distances, i);
    const Floats at_wall = stress * sqrt(stress) * per_length;
    const Sources sources = {in_the_open + wall_share(LOAD(distances, i)) * (at_wall - in_the_open),
                             size_of_strain(strain) * (1 / LONGEST_STRAIN)};
    return sources;
}

#define TRANSPORTED                                                                             \
    OUT(float)                                                                                  \
    next_energy, OUT(float) next_dissipation, OUT(float) next_viscosity, OUT(float) lateral,    \
        IN(float) energy, IN(float) dissipation, IN(float) viscosity, IN(float) u, IN(float) v, \
        IN(float) w, IN(uchar) open_x, IN(uchar) open_y, IN(uchar) open_z, IN(uchar) distances, \
        Scales scales

/* Sinks are point-implicit, and a cell's step is cut to what keeps the exchange bounded, which
 * slows its changes but leaves the steady state as it is. */
INLINE void advance(Layout grid, TRANSPORTED, Sources sources, Index i) {
    stream_xyz(u, v, w, i + Z);
    stream(energy, i + Z);
    stream(dissipation, i + Z);
    stream(viscosity, i + Z);
    stream(next_energy, i);
    stream(next_dissipation, i);
    stream(next_viscosity, i);
    stream(HAS_Y ? lateral : next_viscosity, i);
    Exchange sum = {0, 0, 0};
    sum = exchange_along(sum, energy, dissipation, viscosity, u, open_x, i, X);
    if (HAS_Y) {
        sum = exchange_along(sum, energy, dissipation, viscosity, v, open_y, i, Y);
    }
    sum = exchange_along(sum, energy, dissipation, viscosity, w, open_z, i, Z);
    const Floats dt_over_h = scales.dt_over_h / larger(scales.dt_over_h * sum.rate, 1);

    /* From here on, rates are times h. */
    const Floats k = larger(LOAD(energy, i), LEAST_ENERGY);
    const Floats decay = scales.cell * LOAD(dissipation, i) / k;
    const Floats rate = larger(decay, sources.least_rate);
    const Floats share = wall_share(LOAD(distances, i));
    const Floats per_length = 1 / mixing_length(LOAD(distances, i), scales.roughness);

    const Floats new_k =
        larger((k + dt_over_h * (sum.energy + sources.production)) / (1 + dt_over_h * decay),
               LEAST_ENERGY);
    const Floats convection =
        (LOAD(dissipation, i) +
         dt_over_h * (sum.dissipation + C_1 * sources.production * rate / scales.cell)) /
        (1 + dt_over_h * C_2 * rate);
    /* Over a mixing length, this is epsilon; and no eddy is longer than the domain is high. */
    const Floats cubed = ROOT_C_MU * new_k * sqrt(ROOT_C_MU * new_k) / scales.cell;
    const Floats new_epsilon = larger(convection + share * (cubed * per_length - convection),
                                      cubed / (grid.size[AXIS_Z] + scales.roughness));
    const Mask air = LOAD(distances, i) != DISTANCE_NO_AIR;
    STORE(next_energy, i, only_if(air, new_k));
    STORE(next_dissipation, i, only_if(air, new_epsilon));
    const Floats new_viscosity =
        C_MU * new_k * new_k /
        larger(scales.cell * new_epsilon, (1 - share) * sources.least_rate * new_k);
    STORE(next_viscosity, i, only_if(air, new_viscosity));
    if (HAS_Y) {
        const Floats realisable =
            REALISABLE_STRESS * new_k / (LONGEST_STRAIN * sources.least_rate + 1e-12f);
        STORE(
            lateral, i,
            only_if(air,
                    larger(smaller(LATERAL_RATIO * new_viscosity, realisable) - new_viscosity, 0)));
    }
}

INLINE void clear(OUT(float) energy, OUT(float) dissipation, OUT(float) viscosity,
                  OUT(float) lateral, Index i) {
    STORE(energy, i, (Floats)0);
    STORE(dissipation, i, (Floats)0);
    STORE(viscosity, i, (Floats)0);
    if (HAS_Y) {
        STORE(lateral, i, (Floats)0);
    }
}

#define ADVANCE(sources)                                                                           \
    if (lanes_are(distances, i, DISTANCE_NO_AIR)) {                                                \
        clear(next_energy, next_dissipation, next_viscosity, lateral, i);                          \
    } else {                                                                                       \
        advance(grid, next_energy, next_dissipation, next_viscosity, lateral, energy, dissipation, \
                viscosity, u, v, w, open_x, open_y, open_z, distances, scales, sources, i);        \
    }

/* A step in time. `next_viscosity` comes with the stress on the walls. */
kernel void advance_k_epsilon(Layout grid, TRANSPORTED, SHEARS) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        ADVANCE(sources_at(grid, viscosity, lateral, u, v, w, shear_x, shear_y, shear_z,
                           next_viscosity, distances, scales.roughness, i))
    }
}

/* The steady solver finds the sources once, and then takes several Jacobi sweeps. */
kernel void find_turbulence_sources(Layout grid, OUT(float) production, OUT(float) least_rate,
                                    IN(float) viscosity, IN(float) lateral, IN(float) u,
                                    IN(float) v, IN(float) w, SHEARS, IN(float) wall_stress,
                                    IN(uchar) distances, float roughness) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        stream_xyz(u, v, w, i + Z);
        stream(production, i);
        stream(least_rate, i);
        const Sources sources = sources_at(grid, viscosity, lateral, u, v, w, shear_x, shear_y,
                                           shear_z, wall_stress, distances, roughness, i);
        STORE(production, i, sources.production);
        STORE(least_rate, i, sources.least_rate);
    }
}

kernel void relax_k_epsilon(Layout grid, TRANSPORTED, IN(float) production, IN(float) least_rate) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        stream(production, i);
        stream(least_rate, i);
        const Sources sources = {LOAD(production, i), LOAD(least_rate, i)};
        ADVANCE(sources)
    }
}
