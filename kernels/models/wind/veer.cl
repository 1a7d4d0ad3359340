/* Carries a developed flow over to a wind of another speed or bearing. */
#include "grid/grid.cl"

kernel void scale_field(Layout grid, OUT(float) field, float factor) {
    field[item_of_faces(grid)] *= factor;
}

/* Adds a share of the other level component. `own` and `across` are the strides of the two. */
kernel void shear_wind(Layout grid, OUT(float) velocity, IN(float) other, IN(uchar) conductance,
                       int own, int across, float share) {
    const Index i = item_of_faces(grid);
    const float mean =
        0.25f * (other[i] + other[i - own] + other[i + across] + other[i + across - own]);
    velocity[i] += one_if(conductance[i]) * share * mean;
}
