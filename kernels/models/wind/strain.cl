/* What the models of turbulence share. In all of them viscosities are over h, and rates of strain
 * times h. */
#ifndef MODELS_WIND_STRAIN_CL
#define MODELS_WIND_STRAIN_CL

#include "grid/lanes.cl"
#include "models/wind/shared.h"

#define X stride(grid, AXIS_X)
#define Y stride(grid, AXIS_Y)
#define Z stride(grid, AXIS_Z)

/* At a cell's centre: 2 S_ab for each plane, named as the edges are, and 2 (S_xx^2 + ...). */
typedef struct Strain {
    Floats shear_x, shear_y, shear_z;
    Floats stretch;
} Strain;

INLINE Floats shear_at_centre(IN(float) along_a, IN(float) along_b, Index i, Index a, Index b) {
    return 0.25f * (LOAD(along_a, i + b) + LOAD(along_a, i + b + a) - LOAD(along_a, i - b) -
                    LOAD(along_a, i - b + a) + LOAD(along_b, i + a) + LOAD(along_b, i + a + b) -
                    LOAD(along_b, i - a) - LOAD(along_b, i - a + b));
}

/* 2D has only that of the edges along y. */
INLINE void stream_shears(global const float *x, global const float *y, global const float *z,
                          Index i) {
    stream(y, i);
    if (HAS_Y) {
        stream(x, i);
        stream(z, i);
    }
}

INLINE Floats square(Floats value) {
    return value * value;
}

INLINE Strain strain_at(Layout grid, IN(float) u, IN(float) v, IN(float) w, Index i) {
    const Strain strain = {HAS_Y ? shear_at_centre(v, w, i, Y, Z) : 0,
                           shear_at_centre(u, w, i, X, Z),
                           HAS_Y ? shear_at_centre(u, v, i, X, Y) : 0,
                           2 * (square(LOAD(u, i + X) - LOAD(u, i)) +
                                (HAS_Y ? square(LOAD(v, i + Y) - LOAD(v, i)) : 0) +
                                square(LOAD(w, i + Z) - LOAD(w, i)))};
    return strain;
}

INLINE Floats size_of_strain(Strain strain) {
    return sqrt(strain.stretch + square(strain.shear_x) + square(strain.shear_y) +
                square(strain.shear_z));
}

/* How far the wall function rules in a cell: wholly up to a distance of 1, and not at all from 1.5.
 */
INLINE Floats wall_share(Floats distance) {
    return smaller((DISTANCE_FAR - distance) * (2.0f / DISTANCE_UNIT), 1);
}

/* Away from walls its array holds whatever earlier work has left. */
INLINE Floats wall_stress_at(global const float *wall_stress, IN(uchar) distances, Index i) {
    return only_if(LOAD(distances, i) < DISTANCE_FAR, LOAD(wall_stress, i));
}

/* In cells, as the `roughness` is. */
INLINE Floats mixing_length(Floats distance, float roughness) {
    return KARMAN * (larger(DISTANCE_IN_CELLS(distance), LEAST_MIXING_HEIGHT) + roughness);
}

#endif
