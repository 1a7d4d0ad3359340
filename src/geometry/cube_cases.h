/* The triangles of each of a cube's 256 cases. tools/generators/cube_cases.c derives them.
 *
 * Corner x + 2 y + 4 z is inside if that bit of the case is set. An edge is 8 times its axis plus
 * its lower corner. */
#ifndef GEOMETRY_CUBE_CASES_H
#define GEOMETRY_CUBE_CASES_H

#include <stdint.h>

enum { CUBE_CASE_COUNT = 256, CUBE_CORNERS = 8, MOST_CUBE_TRIANGLES = 5 };

typedef struct CubeCase {
    uint8_t count;
    uint8_t edges[MOST_CUBE_TRIANGLES][3];
} CubeCase;

extern const CubeCase cube_cases[CUBE_CASE_COUNT];

#endif
