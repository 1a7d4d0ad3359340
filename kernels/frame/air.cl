/* Telling air from what blocks it. */
#ifndef FRAME_AIR_CL
#define FRAME_AIR_CL

#include "grid/sample.cl"

typedef struct Air {
    Layout grid;
    global const float *u, *v, *w;
    global const uchar *open_x, *open_z;
} Air;

INLINE bool is_air(const Air *air, int3 cell) {
    const Index i = at_cell(air->grid, cell);
    return air->open_x[i] | air->open_x[i + 1] | air->open_z[i] |
           air->open_z[i + stride(air->grid, AXIS_Z)];
}

INLINE float3 wind_at(const Air *air, float3 position) {
    return sample_wind(air->grid, air->u, air->v, air->w, position);
}

#endif
