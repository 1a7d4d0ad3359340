/* The one texture that gives snow, earth and clouds their grain. */
#ifndef RENDER_NOISE_H
#define RENDER_NOISE_H

#include "render/shaders.h"

/* Makes a tiling texture on UNIT_NOISE. Red and green hold the slopes of a bumpy surface, blue a
 * fine mottle and alpha broad patches, each about a mean of one half. */
flurry_status noise_make(Quality quality, GLuint *texture, flurry_error *error);

#endif
