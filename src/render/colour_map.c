#include "render/colour_map.h"

/* A colour in Oklab (Ottosson 2020), where equal distances look about equally different. */
typedef struct Shade {
    double lightness; /* from 0 to 1 */
    double chroma;
    double hue; /* degrees: 30 is red, 110 yellow, 145 green and 265 blue */
} Shade;

/* From white in the middle of a scale, where `lean` is 0, to a deep colour at either end. */
static Shade diverge(double lean, double chroma, double hue) {
    return (Shade){lerp(0.96, 0.42, lean), chroma * sin(0.62 * PI * lean), hue};
}

static Shade shade_of(ColourMap map, double share) {
    const double arch = sin(PI * share);
    const double lean = fabs(2 * share - 1);
    switch (map) {
    case MAP_SPIN:
        return (Shade){lerp(0.17, 0.97, share), lerp(0.04, 0.11, share) + 0.05 * arch,
                       lerp(285, 110, share)};
    case MAP_PRESSURE:
        return diverge(lean, 0.17, share < 0.5 ? lerp(225, 268, lean) : lerp(65, 20, lean));
    case MAP_FRICTION:
        return diverge(lean, 0.14, share < 0.5 ? lerp(150, 175, lean) : lerp(350, 315, lean));
    case MAP_CHANGE:
        return diverge(lean, 0.14, share < 0.5 ? lerp(85, 45, lean) : lerp(215, 260, lean));
    case MAP_DEPTH:
        return (Shade){lerp(0.98, 0.3, share), 0.12 * sin(0.68 * PI * share),
                       lerp(165, 280, share)};
    default:
        return (Shade){lerp(0.24, 0.95, share), 0.11 + 0.08 * arch, lerp(275, 465, share)};
    }
}

static double encode(double light) {
    light = clamp(light, 0, 1);
    return light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

Vec3 colour_map(ColourMap map, double share) {
    const Shade shade = shade_of(map, clamp(share, 0, 1));
    const double a = shade.chroma * cos_degrees(shade.hue);
    const double b = shade.chroma * sin_degrees(shade.hue);
    const Vec3 cones = vec3(pow(shade.lightness + 0.3963 * a + 0.2158 * b, 3),
                            pow(shade.lightness - 0.1056 * a - 0.0639 * b, 3),
                            pow(shade.lightness - 0.0895 * a - 1.2915 * b, 3));
    return vec3(encode(vec3_dot(cones, vec3(4.0767, -3.3077, 0.2310))),
                encode(vec3_dot(cones, vec3(-1.2684, 2.6098, -0.3413))),
                encode(vec3_dot(cones, vec3(-0.0042, -0.7034, 1.7076))));
}
