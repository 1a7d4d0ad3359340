/* A terrain and the land round it, as OpenGL holds them. */
#ifndef RENDER_GROUND_H
#define RENDER_GROUND_H

#include "render/gl.h"
#include "render/world_layout.h"

/* Without a terrain the meshes are empty, and the heights are 0. */
typedef struct Ground {
    Vertices inside; /* position, normal */
    Vertices surroundings;
    GLuint map; /* the normal and the height of each vertex of the first level's terrain */
} Ground;

/* Starts from a zeroed struct, which is to be released even on failure. */
flurry_status ground_build(Ground *ground, const WorldLayout *layout, flurry_error *error);
void ground_release(Ground *ground);

#endif
