/* The eddy viscosity of large-eddy simulation. */
#include "models/wind/strain.cl"

#define SMAGORINSKY 0.1f

/* Smagorinsky's (1963), or more where a wall or the ground keeps the eddies too small. */
kernel void find_subgrid_viscosity(Layout grid, OUT(float) viscosity, IN(float) u, IN(float) v,
                                   IN(float) w, IN(float) ground_mixing, IN(float) wall_stress,
                                   IN(uchar) distances, float roughness, float gust) {
    FOR_EACH_FACE_IN_RUN(i, grid) {
        const Floats in_the_open =
            SMAGORINSKY * SMAGORINSKY * size_of_strain(strain_at(grid, u, v, w, i));
        const Floats at_wall = wall_share(LOAD(distances, i)) *
                               mixing_length(LOAD(distances, i), roughness) *
                               sqrt(wall_stress_at(wall_stress, distances, i));
        STORE(
            viscosity, i,
            only_if(LOAD(distances, i) != DISTANCE_NO_AIR,
                    larger(in_the_open, larger(at_wall, gust * LOAD(ground_mixing, i))) + 1e-20f));
    }
}
