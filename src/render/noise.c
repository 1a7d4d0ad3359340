#include "render/noise.h"

#include "base/array.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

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

/* A texel more than the texture has each way, for the slopes at its far sides. */
enum { SPAN = SIZE + 1 };

/* Along a row of knots, at each texel. */
static void blend_knots(double *values, int row, int knots, int shift) {
    const int spacing = SIZE / knots;
    for (int x = 0; x < SPAN; x++) {
        const int column = (x + shift) / spacing;
        values[x] = lerp(knot(column, row, knots), knot(column + 1, row, knots),
                         ease((double)((x + shift) % spacing) / spacing));
    }
}

static void add_octave(double (*sums)[SPAN], int knots, double height) {
    /* Shifting each octave keeps their lattices from lining up into a visible grid. */
    const int spacing = SIZE / knots;
    const int shift_x = 5 * knots / 4 + spacing / 3;
    const int shift_y = 3 * knots / 4 + spacing / 5;
    double below[SPAN];
    double above[SPAN];
    for (int y = 0; y < SPAN; y++) {
        const int past = (y + shift_y) % spacing;
        if (y == 0 || past == 0) {
            blend_knots(below, (y + shift_y) / spacing, knots, shift_x);
            blend_knots(above, (y + shift_y) / spacing + 1, knots, shift_x);
        }
        const double share = ease((double)past / spacing);
        for (int x = 0; x < SPAN; x++) {
            sums[y][x] += height * lerp(below[x], above[x], share);
        }
    }
}

static void fractal(double (*sums)[SPAN], const Spectrum *spectrum) {
    memset(sums, 0, SPAN * sizeof *sums);
    double height = 1;
    for (int knots = spectrum->fewest_knots; knots <= spectrum->most_knots; knots *= 2) {
        add_octave(sums, knots, height);
        height *= spectrum->persistence;
    }
}

static uint8_t encode(double value) {
    return (uint8_t)lround(127.5 * (1 + clamp(value, -1, 1)));
}

static void fill(uint8_t (*texels)[SIZE][CHANNELS], double (*sums)[SPAN]) {
    fractal(sums, &bumps);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            texels[y][x][0] = encode(8 * (sums[y][x + 1] - sums[y][x]));
            texels[y][x][1] = encode(8 * (sums[y + 1][x] - sums[y][x]));
        }
    }
    fractal(sums, &mottle);
    for (int texel = 0; texel < SIZE * SIZE; texel++) {
        texels[texel / SIZE][texel % SIZE][2] = encode(0.45 * sums[texel / SIZE][texel % SIZE]);
    }
    fractal(sums, &patches);
    for (int texel = 0; texel < SIZE * SIZE; texel++) {
        texels[texel / SIZE][texel % SIZE][3] = encode(0.7 * sums[texel % SIZE][texel / SIZE]);
    }
}

flurry_status noise_make(Quality quality, GLuint *texture, flurry_error *error) {
    uint8_t(*texels)[SIZE][CHANNELS] = array_new(SIZE, sizeof *texels);
    double(*sums)[SPAN] = texels ? array_new(SPAN, sizeof *sums) : NULL;
    if (!sums) {
        free(texels);
        return FAIL_MEMORY(error);
    }
    fill(texels, sums);
    free(sums);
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
