/* Shutting the doorways and empty windows of a building, so that its rooms count as solid. */
#ifndef GEOMETRY_OPENINGS_H
#define GEOMETRY_OPENINGS_H

#include "geometry/mesh.h"

/* A room is where a cube of about 1.5 m fits, but cannot be brought from outside. Each way into one
 * is boarded up with small boxes. Passages, porches and the space under stilts stay open, as the
 * cube either gets in or does not fit. The mesh is in metres, and stands on its lowest point.
 * Returns the area that was shut, in m2; none for a mesh too small to have rooms, or too large to
 * search. */
double openings_shut(Mesh *mesh, Colour colour);

#endif
