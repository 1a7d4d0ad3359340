/* A colour in sRGB. */
#ifndef BASE_COLOUR_H
#define BASE_COLOUR_H

#include <stdint.h>

typedef struct Colour {
    uint8_t red, green, blue;
} Colour;

#endif
