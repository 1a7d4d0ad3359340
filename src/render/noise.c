#include "render/noise.h"

#include "base/array.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdint.h>
#include <stdlib.h>

enum { SIZE = 512, CHANNELS = 4 };

/* Octaves of value noise, each with twice the knots of the last and `persistence` of its height. */
typedef struct Spectrum {
    int fewest_knots, most_knots;
    double persistence;
} Spectrum;

static const Spectrum bumps = {8, 128, 0.5};
static const Spectrum mottle = {16, 256, 0.9};
static const Spectrum patches = {4, 64, 0.55};

/* From -1 to 1. The multiplier is 2^32 over the golden ratio. */
static double knot(int x, int y, int knots) {
    uint32_t bits = (uint32_t)(((y % knots) * knots + x % knots) + knots * knots);
    for (int round = 0; round < 3; round++) {
        bits *= 0x9e3779b9U;
        bits ^= bits >> 15;
    }
    return 2.0 * bits / UINT32_MAX - 1;
}

static double ease(double share) {
    return share * share * (3 - 2 * share);
}

static double octave(int x, int y, int knots) {
    /* Shifting each octave keeps their lattices from lining up into a visible grid. */
    const int spacing = SIZE / knots;
    x += 5 * knots / 4 + spacing / 3;
    y += 3 * knots / 4 + spacing / 5;
    const int column = x / spacing;
    const int row = y / spacing;
    const double across = ease((double)(x % spacing) / spacing);
    return lerp(lerp(knot(column, row, knots), knot(column + 1, row, knots), across),
                lerp(knot(column, row + 1, knots), knot(column + 1, row + 1, knots), across),
                ease((double)(y % spacing) / spacing));
}

static double fractal(int x, int y, const Spectrum *spectrum) {
    double sum = 0;
    double height = 1;
    for (int knots = spectrum->fewest_knots; knots <= spectrum->most_knots; knots *= 2) {
        sum += height * octave(x, y, knots);
        height *= spectrum->persistence;
    }
    return sum;
}

static uint8_t encode(double value) {
    return (uint8_t)lround(127.5 * (1 + clamp(value, -1, 1)));
}

static void fill(uint8_t *texels) {
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++, texels += CHANNELS) {
            const double height = fractal(x, y, &bumps);
            texels[0] = encode(8 * (fractal(x + 1, y, &bumps) - height));
            texels[1] = encode(8 * (fractal(x, y + 1, &bumps) - height));
            texels[2] = encode(0.45 * fractal(x, y, &mottle));
            texels[3] = encode(0.7 * fractal(y, x, &patches));
        }
    }
}

flurry_status noise_make(Quality quality, GLuint *texture, flurry_error *error) {
    uint8_t *texels = array_new((size_t)SIZE * SIZE, CHANNELS);
    if (!texels) {
        return FAIL_MEMORY(error);
    }
    fill(texels);
    *texture = texture_make(UNIT_NOISE, GL_RGBA8, SIZE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    free(texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    quality == QUALITY_FINE ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    return FLURRY_OK;
}
