/* Normals for meshes that come without: smooth across gentle bends, sharp at creases. */
#ifndef RENDER_CREASE_H
#define RENDER_CREASE_H

#include "flurry/frame.h"

typedef struct SolidVertex {
    float position[3];
    float normal[3]; /* on the side from which its own triangle winds anticlockwise */
    float colour[3]; /* sRGB */
} SolidVertex;

/* Three vertices a triangle, which the caller frees; NULL when memory runs out. Triangles are
 * neighbours where their corners coincide, whatever their indices and their winding. */
SolidVertex *crease_mesh(const flurry_mesh *mesh);

#endif
