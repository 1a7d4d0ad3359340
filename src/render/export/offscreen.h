/* An OpenGL 3.3 context with no display, through EGL. */
#ifndef RENDER_EXPORT_OFFSCREEN_H
#define RENDER_EXPORT_OFFSCREEN_H

#include "flurry/status.h"

typedef struct Offscreen Offscreen;

/* Makes the context current. It has no framebuffer of its own. */
flurry_status offscreen_create(Offscreen **offscreen, flurry_error *error);

/* Takes NULL. */
void offscreen_destroy(Offscreen *offscreen);

#endif
