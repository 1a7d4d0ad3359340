/* The cells of a 2D grid that solids cover. */
#ifndef GEOMETRY_SILHOUETTE_H
#define GEOMETRY_SILHOUETTE_H

#include "geometry/mesh.h"

typedef struct Screen {
    int width, height; /* cells along x and z, from the mesh's origin */
    double cell;       /* m */
    double y;          /* m: where it cuts the mesh */
} Screen;

/* 1 for each cell whose centre is inside the mesh, and else 0; x fastest. A solid too thin to hold
 * a centre still gets an unbroken line of cells, and air that is shut in stays air. The caller
 * frees them; NULL without memory. */
uint8_t *silhouette_make(const Screen *screen, const Mesh *mesh);

#endif
