/* Dye and heat as smoke: glowing in 2D, and plain in the daylight of 3D. Doing it here costs a pass
 * over the dye's cells, and spares the renderer several over the screen's pixels. */
#include "frame/placement.cl"

#define GLOW_REACH 7

/* Heat of this many kelvin is half as bright as any. */
#define HALF_BRIGHT_HEAT 25.0f

/* Plain comparisons, as PoCL's own fmin and fmax are calls that also look for NaN. */
INLINE float within(float value, float low, float high) {
    const float capped = value < high ? value : high;
    return capped > low ? capped : low;
}

/* The colour that a cell gives off, and as w how thick it looks, from 0 to 1. Warm air glows from
 * red to yellow, and cold air blue. In a glow the strongest channel saturates first, so thick dye
 * pales towards a hot core. */
INLINE float4 smoke_of(float4 tracers) {
    const float heat = tracers.w / (magnitude(tracers.w) + HALF_BRIGHT_HEAT);
    const float warm = larger(heat, 0);
    const float cold = warm - heat;
    const float4 light = (float4)(larger(tracers.x, 0) + 1.3f * warm,
                                  larger(tracers.y, 0) + warm * (0.15f + warm) + 0.4f * cold,
                                  larger(tracers.z, 0) + 0.15f * warm * warm + cold, 0);
    const float peak = larger(larger(light.x, light.y), light.z);
    const float4 colour =
        light / (HAS_Y ? 1.2f * (peak + 0.3f) : 0.75f * light + 0.1f * peak + 0.22f);
    return (float4)(colour.xyz, peak / (peak + 0.3f));
}

INLINE float4 smoke_at(global const float4 *tracers, DyeLayer layer, int x, int y) {
    return smoke_of(tracers[layer.first + min(x, layer.width - 1) * layer.across +
                            min(y, layer.height - 1) * layer.up]);
}

/* The block's cells that are nearest to a plane's texels, and zeroes. */
kernel void cut_dye(Layout block, global float4 *cut, TexelPlane plane,
                    global const float4 *tracers) {
    if (item_is_within(plane.width, plane.height, 1)) {
        const int2 item = item_of_box().xy;
        const int3 cell = convert_int3(texel_place(plane, item, whole_of(block)) + 0.5f);
        cut[item.x + plane.width * item.y] =
            is_in_block(block, convert_float3(cell)) ? tracers[at_cell(domain_of(block), cell)] : 0;
    }
}

/* Thick smoke glows most, so that thin veils stay crisp. */
kernel void gather_glow(global float4 *glow, DyeLayer layer, global const float4 *tracers) {
    if (!item_is_within(layer.glow_width, layer.glow_height, 1)) {
        return;
    }
    const int2 item = item_of_box().xy;
    float4 sum = 0;
    for (int tap = 0; tap < 4; tap++) {
        const int2 cell = (4 * item + 1 + 2 * (int2)(tap & 1, tap >> 1)) * layer.block / 4;
        const float4 smoke = smoke_at(tracers, layer, cell.x, cell.y);
        sum += smoke * smoke.w;
    }
    glow[item.x + layer.glow_width * item.y] = 0.25f * sum;
}

/* One direction of a blur with a bright core and a long skirt. */
kernel void spread_glow(global float4 *spread, DyeLayer layer, global const float4 *glow,
                        int upwards) {
    if (!item_is_within(layer.glow_width, layer.glow_height, 1)) {
        return;
    }
    const int2 item = item_of_box().xy;
    const int2 last = (int2)(layer.glow_width, layer.glow_height) - 1;
    float4 sum = 0;
    float total = 0;
    for (int offset = -GLOW_REACH; offset <= GLOW_REACH; offset++) {
        const int2 tap = clamp(item + offset * (int2)(!upwards, upwards), (int2)0, last);
        const float nearness = GLOW_REACH + 1 - abs(offset);
        sum += nearness * nearness * glow[tap.x + layer.glow_width * tap.y];
        total += nearness * nearness;
    }
    spread[item.x + layer.glow_width * item.y] = sum / total;
}

INLINE float4 blend(float4 from, float4 to, float share) {
    return from + (to - from) * share;
}

INLINE float4 glow_at(global const float4 *glow, DyeLayer layer, int column, int row) {
    const float scale = 1.0f / layer.block;
    const float x = within((column + 0.5f) * scale - 0.5f, 0, layer.glow_width - 1.001f);
    const float y = within((row + 0.5f) * scale - 0.5f, 0, layer.glow_height - 1.001f);
    global const float4 *low = glow + (int)x + layer.glow_width * (int)y;
    global const float4 *high = low + layer.glow_width;
    return blend(blend(low[0], low[1], x - (int)x), blend(high[0], high[1], x - (int)x),
                 y - (int)y);
}

INLINE float thickness_of(float4 tracers) {
    const float peak = larger(larger(tracers.x, tracers.y), larger(tracers.z, 0)) +
                       magnitude(tracers.w) * (1 / HALF_BRIGHT_HEAT);
    return peak / (peak + 0.3f);
}

INLINE uchar byte_of(float share) {
    return (int)within(255 * share + 0.5f, 0, 255);
}

/* The smoke is lit from the upper left, as a relief whose height is its thickness. */
kernel void show_dye(global uchar4 *texels, DyeLayer layer, global const float4 *tracers,
                     global const float4 *glow) {
    if (!item_is_within(layer.width, layer.height, 1)) {
        return;
    }
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    global const float4 *here = tracers + layer.first + x * layer.across + y * layer.up;
    const int to_light = (y + 1 < layer.height) * layer.up - (x > 0) * layer.across;
    const int from_light = (x + 1 < layer.width) * layer.across - (y > 0) * layer.up;
    const float slope =
        (thickness_of(here[from_light]) - thickness_of(here[to_light])) * layer.block;
    const float lit = slope / (magnitude(slope) + 0.8f);

    const float4 smoke = smoke_of(*here);
    const float4 body = smoke * (0.95f + 0.5f * lit) + smoke.w * 0.25f * larger(lit, 0) * lit;
    const float4 colour =
        HAS_Y ? body : body + 0.9f * glow_at(glow, layer, x, y) * (1 - 0.7f * body);
    texels[x + layer.width * y] =
        (uchar4)(byte_of(colour.x), byte_of(colour.y), byte_of(colour.z), byte_of(smoke.w));
}
