/* The band: the cells within one and a half of a wall, and the solid ones just behind it. */
#ifndef MODELS_WIND_BAND_CL
#define MODELS_WIND_BAND_CL

#include "grid/grid.cl"
#include "models/wind/shared.h"

#define OPENINGS global const uchar *open_x, global const uchar *open_y, global const uchar *open_z

/* A cell's part in the band, as a byte; 0 if it has none. For a solid cell, bit 2 axis + end is set
 * for each direction in which air of the band lies: in the next cell, or with BAND_DEEP the one
 * after. Air has the direction that is nearest to its wall's normal. */
enum {
    BAND_DIRECTIONS = 63,
    BAND_DEEP = 64,
    BAND_FRINGE = BAND_DEEP, /* alone: only its low faces border on the band */
    BAND_AIR = 128,
    BAND_AWAY = 7,
    BAND_SLIT = BAND_AWAY, /* it has a wall on either hand, and so no normal */
    BAND_ON_SIDE = 8       /* its wall is a side of the domain */
};

/* The normal's other two components are kept as bytes: along the next axis, and the one after. */
#define NO_TILT 128
#define NORMAL_UNIT 127.0f
#define TILTS global uchar *first_tilts, global uchar *second_tilts

/* The stride of direction 2 axis + end. */
INLINE Index step_towards(Layout grid, int direction) {
    return direction & 1 ? stride(grid, direction >> 1) : -stride(grid, direction >> 1);
}

/* The open shares of a cell's three low faces, or of its high ones. */
INLINE float3 openings(Layout grid, OPENINGS, Index i, int end) {
    return (float3)(open_x[i + end], HAS_Y ? open_y[i + end * stride(grid, AXIS_Y)] : 0,
                    open_z[i + end * stride(grid, AXIS_Z)]) *
           (1.0f / FACE_OPEN);
}

/* The area of the wall in a cell, along its normal: what is needed to close the open faces. */
INLINE float3 wall_area(Layout grid, OPENINGS, Index i) {
    return openings(grid, open_x, open_y, open_z, i, 1) -
           openings(grid, open_x, open_y, open_z, i, 0);
}

#endif
