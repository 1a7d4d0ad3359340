/* Vorticity, speed or any scalar field on a plane, as texels. */
#include "frame/air.cl"
#include "frame/shared.h"

INLINE float3 wind_in_cell(const Air *air, Index i) {
    const Layout grid = air->grid;
    return 0.5f * (float3)(air->u[i] + air->u[i + 1],
                           HAS_Y ? air->v[i] + air->v[i + stride(grid, AXIS_Y)] : 0,
                           air->w[i] + air->w[i + stride(grid, AXIS_Z)]);
}

/* h times the wind's derivative along `step`, which is one-sided at the end of the domain. */
INLINE float3 wind_slope(const Air *air, int3 cell, int3 step) {
    const int3 before = max(cell - step, 0);
    const int3 after = min(cell + step, size_of(air->grid) - 1);
    const int3 span = after - before;
    return (wind_in_cell(air, at_cell(air->grid, after)) -
            wind_in_cell(air, at_cell(air->grid, before))) /
           (float)max(span.x + span.y + span.z, 1);
}

INLINE float spin_in_cell(const Air *air, int3 cell) {
    const float3 along_x = wind_slope(air, cell, (int3)(1, 0, 0));
    const float3 along_y = HAS_Y ? wind_slope(air, cell, (int3)(0, 1, 0)) : 0;
    const float3 along_z = wind_slope(air, cell, (int3)(0, 0, 1));
    return length((float3)(along_y.z - along_z.y, along_z.x - along_x.z, along_x.y - along_y.x));
}

INLINE int3 along(int axis) {
    return (int3)(axis == AXIS_X, axis == AXIS_Y, axis == AXIS_Z);
}

/* The sum over those cells of a block that hold air, and how many they are. */
static float2 sum_in_air(const Air *air, global const float *scalar, int quantity, int3 low,
                         int3 high) {
    float2 sum = 0;
    for (int z = low.z; z <= high.z; z++) {
        for (int y = low.y; y <= high.y; y++) {
            for (int x = low.x; x <= high.x; x++) {
                const int3 cell = (int3)(x, y, z);
                const Index i = at_cell(air->grid, cell);
                if (is_air(air, cell)) {
                    sum += (float2)(quantity == QUANTITY_SCALAR  ? scalar[i]
                                    : quantity == QUANTITY_SPEED ? length(wind_in_cell(air, i))
                                                                 : spin_in_cell(air, cell),
                                    1);
                }
            }
        }
    }
    return sum;
}

/* The value, and 1 if there is one. The outermost cells of a solid borrow from the air beside them,
 * so that the colour runs up to the real surface and not to the steps of its voxels. */
INLINE float2 value_in_cell(const Air *air, global const float *scalar, int quantity, int3 cell) {
    const int reach = !is_air(air, cell);
    const float2 sum = sum_in_air(air, scalar, quantity, max(cell - reach, 0),
                                  min(cell + reach, size_of(air->grid) - 1));
    return sum / fmax(sum.y, 1);
}

kernel void show_field(Layout block, global uchar4 *texels, Cut cut, global const float *u,
                       global const float *v, global const float *w, global const uchar *open_x,
                       global const uchar *open_z, global const float *scalar) {
    if (!item_is_within(cut.width, cut.height, 1)) {
        return;
    }
    const Layout grid = domain_of(block);
    const Air air = {grid, u, v, w, open_x, open_z};
    const int2 texel = item_of_box().xy;
    const float layer = clamp(cut.place - 0.5f, 0.0f, grid.size[cut.axis] - 1.0f);
    const float share = layer - floor(layer);
    const int3 cell = texel.x * along(cut.axis == AXIS_X ? AXIS_Y : AXIS_X) +
                      texel.y * along(cut.axis == AXIS_Z ? AXIS_Y : AXIS_Z) +
                      (int)layer * along(cut.axis);
    if (!is_in_block(block, convert_float3(cell))) {
        texels[texel.x + cut.width * texel.y] = 0;
        return;
    }
    float2 value = value_in_cell(&air, scalar, cut.quantity, cell);
    if (share > 0) {
        const int3 next = cell + along(cut.axis);
        value = mix(value, value_in_cell(&air, scalar, cut.quantity, next), share);
    }
    const float shown = value.x / fmax(value.y, 1e-6f) * cut.gain + cut.bias;
    texels[texel.x + cut.width * texel.y] =
        (uchar4)(convert_uchar_sat(255 * shown + 0.5f), 0, 0, value.y > 0 ? 255 : 0);
}
