/* Colours on the bed: the snow, and the bare ground and roofs. */
#ifndef RENDER_SURFACE_OVERLAY_H
#define RENDER_SURFACE_OVERLAY_H

#include "render/shaders.h"
#include "render/surfaces.h"
#include "render/view.h"

typedef struct Bed {
    GLuint map;
    Vertices ground; /* position, normal */
} Bed;

Bed bed_make(const WorldLayout *layout);
void bed_release(Bed *bed);

/* Draws nothing for a frame without a field on the bed. In 3D it comes before the scenery, which it
 * hides; in 2D after. */
void bed_draw(const Bed *bed, const WorldLayout *layout, const Shaders *shaders,
              const Surfaces *surfaces, const flurry_frame *frame, Layers layers);

#endif
