/* What is in the air: flakes and velocity arrows. */
#ifndef RENDER_AIR_H
#define RENDER_AIR_H

#include "render/shaders.h"
#include "render/stage.h"

typedef struct Air {
    Vertices flakes, arrows;
    size_t most_flakes;
} Air;

Air air_make(const Stage *stage, Quality quality);
void air_release(Air *air);

/* The speed at the top of the arrows' scale, m/s. */
double air_fast_speed(const flurry_frame *frame, double wind_speed);

/* Draws over the scenery, behind whatever of it is nearer. */
void air_draw(Air *air, const Shaders *shaders, const flurry_frame *frame);

#endif
