/* Places on another grid. */
#ifndef MODELS_SNOW_NESTING_MAPPING_CL
#define MODELS_SNOW_NESTING_MAPPING_CL

#include "grid/grid.cl"
#include "models/snow/nesting/shared.h"

INLINE float3 mapped(const GridMapping *mapping, float3 place) {
    const float2 axis = vload2(0, mapping->x_axis);
    return vload3(0, mapping->offset) + (float3)(axis.x * place.x - axis.y * place.y,
                                                 axis.y * place.x + axis.x * place.y,
                                                 mapping->scale * place.z);
}

INLINE bool is_at_side(int2 column, int2 size) {
    return any(column == 0 | column == size - 1);
}

#endif
