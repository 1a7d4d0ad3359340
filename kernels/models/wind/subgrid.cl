/* The eddy viscosity of large-eddy simulation. */
#include "models/wind/strain.cl"

#define SMAGORINSKY 0.1f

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
