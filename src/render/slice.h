/* A field on the slice, and the colour maps that it shares with the other overlays. */
#ifndef RENDER_SLICE_H
#define RENDER_SLICE_H

#include "render/shaders.h"
#include "render/world_layout.h"

typedef struct SliceTextures {
    GLuint colour_maps, sheet;
} SliceTextures;

SliceTextures slice_make_textures(void);
void slice_release_textures(SliceTextures *textures);

/* Whether the frame has a sheet that hides all that is behind it. Only dye in 3D does not. */
bool slice_is_opaque(const WorldLayout *layout, const flurry_frame *frame);

/* Draws nothing for a frame without a field. */
void slice_draw(const WorldLayout *layout, const Shaders *shaders, const flurry_frame *frame);

/* The frame's picture, if it has one: over what has been drawn, or else with a backdrop. */
void slice_draw_picture(const WorldLayout *layout, const Shaders *shaders,
                        const flurry_frame *frame, bool with_backdrop);

#endif
