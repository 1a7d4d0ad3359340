/* Trails as light. Colours add up as squares, which is near enough to sRGB's curve. */
#include "models/slime/map.cl"

/* A trail of this much gives half the light that any can. */
#define HALF_BRIGHT 1.5f

/* Guarded, a trail reaches its full colour a little early. */
#define LIFT 1.3f

/* Unguarded, light grows by this share of the strongest channel, and this much spills over all. */
#define GLARE 0.25f
#define SPILL 0.06f

typedef struct Trails {
    float of[4];
} Trails;

INLINE float light_of(Palette palette, Trails trails, int channel) {
    return palette.colours[0][channel] * trails.of[0] + palette.colours[1][channel] * trails.of[1] +
           palette.colours[2][channel] * trails.of[2] + palette.colours[3][channel] * trails.of[3];
}

/* A faint trail has a deeper colour than a strong one, as an ember has. Food glows through it, and
 * pales towards its middle. */
INLINE uint shade(Palette palette, int channel, float light, float peak, float food) {
    const float brightness = peak / (peak + HALF_BRIGHT);
    const float hue = light / (peak + 1e-6f);
    const float deep = hue * hue * hue;
    const float kept = brightness * (deep + brightness * (hue - deep)) * (0.4f + 0.6f * brightness);
    const float burnt = smaller(kept * (1 + GLARE * peak) + SPILL * brightness * peak, 1);
    const float trail = burnt + palette.guard * (smaller(LIFT * kept, hue) - burnt);
    const float pallor = 0.6f * food * food * food * food;
    const float glow =
        food * (0.2f + 0.8f * food) * (pallor + (1 - pallor) * palette.food[channel]);
    return (int)(255 * native_sqrt(trail + glow * (1 - trail)) + 0.5f);
}

kernel void paint_slime(Layout map, Palette palette, OUT(uint) texels, IN(uint) first,
                        global const uint *restrict second, global const uint *restrict third,
                        global const uint *restrict fourth, IN(ushort) food) {
    if (!item_is_within(map.size[AXIS_X], 1, map.size[AXIS_Z])) {
        return;
    }
    const Index i = item_in(map);
    const float scale = 1.0f / FULL_TRAIL;
    const Trails trails = {
        {scale * first[i], scale * second[i], scale * third[i], scale * fourth[i]}};
    const float red = light_of(palette, trails, 0);
    const float green = light_of(palette, trails, 1);
    const float blue = light_of(palette, trails, 2);
    const float peak = larger(larger(red, green), blue);

    const float amount = food[i] * (1.0f / FULL_FOOD);
    const uint r = shade(palette, 0, red, peak, amount);
    const uint g = shade(palette, 1, green, peak, amount);
    const uint b = shade(palette, 2, blue, peak, amount);
    texels[get_global_id(0) + get_global_id(2) * map.size[AXIS_X]] =
        r | g << 8 | b << 16 | max(max(r, g), b) << 24;
}
