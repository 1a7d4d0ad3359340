/* Rendered frames in memory and on the disk. */
#ifndef RENDER_EXPORT_IMAGE_H
#define RENDER_EXPORT_IMAGE_H

#include "render/renderer.h"

enum { IMAGE_CHANNELS = 3 };

typedef struct Image {
    int width, height;
    uint8_t *pixels; /* sRGB red, green, blue; the bottom row first */
} Image;

/* Draws a frame at the view's size. The image is to be released even on failure. */
flurry_status image_render(Renderer *renderer, const flurry_frame *frame, const View *view,
                           Image *image, flurry_error *error);
void image_release(Image *image);

#endif
