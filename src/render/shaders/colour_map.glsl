/* Indigo through magenta and orange to yellow, for a share from 0 to 1. Luma climbs evenly while
 * the hue turns in the plane of equal luma, so the order survives in grey and for any colour
 * vision. */
vec3 colour_map(float share) {
    const vec3 luma_weights = vec3(0.2126, 0.7152, 0.0722);
    float luma = mix(0.14, 0.86, share);
    float hue = mix(-0.1, 2.9, share);
    float red = 0.50 * sin(hue) * (1.0 - 0.2 * share);
    float blue = 0.42 * cos(hue);
    float green = -(luma_weights.r * red + luma_weights.b * blue) / luma_weights.g;
    return clamp(luma + vec3(red, green, blue), 0.0, 1.0);
}
