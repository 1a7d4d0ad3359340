/* Vorticity, speed or any scalar field on a plane, as texels. */
#include "frame/air.cl"
#include "frame/placement.cl"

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

/* Trilinear. Most planes pass through the middles of cells, and need only one or two of them. */
INLINE float2 value_between(const Air *air, global const float *scalar, int quantity, int3 cell,
                            float3 share) {
    float2 sum = 0;
    for (int z = 0; z <= (share.z > 0); z++) {
        for (int y = 0; y <= (share.y > 0); y++) {
            for (int x = 0; x <= (share.x > 0); x++) {
                const float weight = (x ? share.x : 1 - share.x) * (y ? share.y : 1 - share.y) *
                                     (z ? share.z : 1 - share.z);
                sum += weight * value_in_cell(air, scalar, quantity, cell + (int3)(x, y, z));
            }
        }
    }
    return sum;
}

kernel void show_field(Layout block, global uchar4 *texels, Cut cut, global const float *u,
                       global const float *v, global const float *w, global const uchar *open_x,
                       global const uchar *open_z, global const float *scalar) {
    if (!item_is_within(cut.plane.width, cut.plane.height, 1)) {
        return;
    }
    const Layout grid = domain_of(block);
    const Air air = {grid, u, v, w, open_x, open_z};
    const int2 texel = item_of_box().xy;
    const float3 place = texel_place(cut.plane, texel, size_of(grid));
    const int3 cell = convert_int3(place);
    if (!is_in_block(block, convert_float3(cell))) {
        texels[texel.x + cut.plane.width * texel.y] = 0;
        return;
    }
    const float2 value =
        value_between(&air, scalar, cut.quantity, cell, place - convert_float3(cell));
    const float shown = value.x / fmax(value.y, 1e-6f) * cut.gain + cut.bias;
    texels[texel.x + cut.plane.width * texel.y] =
        (uchar4)(convert_uchar_sat(255 * shown + 0.5f), 0, 0, value.y > 0 ? 255 : 0);
}
