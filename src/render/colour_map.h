/* Colours for numbers. Each map is even to the eye, and keeps its order in grey. */
#ifndef RENDER_COLOUR_MAP_H
#define RENDER_COLOUR_MAP_H

#include "base/maths.h"

/* shaders/colour_map.glsl numbers them alike. */
typedef enum ColourMap {
    MAP_SPEED,    /* indigo through magenta and orange to yellow */
    MAP_SPIN,     /* night blue through teal to pale lime */
    MAP_PRESSURE, /* blue through white to red */
    MAP_DEPTH,    /* white through teal to navy */
    MAP_FRICTION, /* green through white to purple */
    MAP_CHANGE,   /* brown through white to blue */
    MAP_COUNT
} ColourMap;

/* sRGB red, green and blue from 0 to 1, as x, y and z, for a share of the scale from 0 to 1. */
Vec3 colour_map(ColourMap map, double share);

#endif
