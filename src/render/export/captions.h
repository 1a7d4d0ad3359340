/* Legends for pictures and videos, which have no window to draw them. */
#ifndef RENDER_EXPORT_CAPTIONS_H
#define RENDER_EXPORT_CAPTIONS_H

#include "render/export/image.h"

/* In the top right corner: each scale that the frame uses, and the stretch of its heights if that
 * is over 1. A picture that has neither is left as it is. */
void captions_draw(Image *image, const flurry_frame *frame, double stretch);

#endif
