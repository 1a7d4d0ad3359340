/* Marching cubes: the closed surface round the inside nodes of a lattice.
 *
 * The lattice is given as upright runs of nodes, so the work follows the surface's area and not
 * the volume. Vertices and triangles are listed by column, so those of the columns that are as they
 * were can be taken from an earlier surface. */
#ifndef GEOMETRY_MARCHING_CUBES_H
#define GEOMETRY_MARCHING_CUBES_H

#include "geometry/mesh.h"

/* The levels of a column that are inside; none if high < low. */
typedef struct Run {
    int low;
    int high;
} Run;

/* Edges that lead out of a run the same way, one from each of some levels. No run of the column
 * that they lead to lies between two of them. */
typedef struct Edges {
    size_t run;
    Run levels;
    int axis;
    int direction;
} Edges;

/* Finds the vertex on each, upwards. They may depend only on the columns at the edges' ends. */
typedef void PlaceVertices(const void *context, const Edges *edges, float (*positions)[3]);

/* All that lies beyond the columns is outside. */
typedef struct Nodes {
    int size[2];             /* columns along x and y */
    const size_t *first_run; /* of each column, x fastest, and one more entry for the end */
    const Run *runs;         /* upwards within a column, with a level or more between them */
    PlaceVertices *place;
    const void *context;
} Nodes;

/* Start from {0}. The mesh is closed, wound outwards, with normals and two triangles at every edge.
 */
typedef struct Contour {
    Mesh mesh;
    struct Shares *shares; /* of each column */
    size_t share_capacity;
} Contour;

/* Replaces `contour`. `earlier` is NULL, or else another contour of the same columns, and `changed`
 * has a byte for each column: 1, or 0 where nothing differs from it. The result is the same either
 * way. Running out of memory sets the mesh's `failed`. */
void marching_cubes(Contour *contour, const Nodes *nodes, const Contour *earlier,
                    const uint8_t *changed);

void contour_free(Contour *contour);

/* Marks the eight columns round each marked one, and some more at the ends of rows. */
void marks_spread(uint8_t *marks, size_t width, size_t count);

#endif
