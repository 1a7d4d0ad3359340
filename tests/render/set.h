/* A real world in a studio. Each helper fails the test if the library fails. */
#ifndef RENDER_SET_H
#define RENDER_SET_H

#include "flurry/flurry.h"
#include "render/export/pictures.h"
#include "support/test.h"

enum { SHOT_WIDTH = 320, SHOT_HEIGHT = 180 };

typedef struct Set {
    flurry_scene *scene;
    OffscreenView *offscreen_view;
    flurry_sim *sim;
} Set;

/* Owns its pixels, and so outlives its set. */
typedef struct Shot {
    uint8_t pixels[SHOT_HEIGHT][SHOT_WIDTH][IMAGE_CHANNELS];
} Shot;

/* A box in a wind with snow, in 3D; and a closed 2D room of still air, 16 by 9 m. */
extern const char snowy_scene[];
extern const char still_scene[];

/* The scene has ' for ". set_try_open gives the status of making the simulation. */
flurry_status set_try_open(Set *set, const char *scene, flurry_interop interop,
                           flurry_error *cause);
Set set_open(const char *scene, flurry_interop interop);
void set_close(Set *set);

void set_step(Set *set, int steps);
void set_switch(Set *set, const char *feature, bool on);
void set_splat(Set *set, flurry_splat splat);
const flurry_frame *set_frame(Set *set, flurry_frame_mode mode);
void set_shoot(Set *set, Shot *shot);

/* How many pixels are not the same in both. */
int shot_difference(const Shot *a, const Shot *b);

#endif
