/* The solids and the snow. */
#ifndef RENDER_SCENERY_H
#define RENDER_SCENERY_H

#include "render/shaders.h"
#include "render/surfaces.h"
#include "render/view.h"

/* A 3D world: solids and snow, in a landscape under a sky. It covers the whole target. */
void scenery_draw_landscape(const WorldLayout *layout, const Shaders *shaders,
                            const Surfaces *surfaces, Layers layers);

/* A 2D world: solids and snow where its plane cuts them. */
void scenery_draw_section(const WorldLayout *layout, const Shaders *shaders,
                          const Surfaces *surfaces, Layers layers);

#endif
