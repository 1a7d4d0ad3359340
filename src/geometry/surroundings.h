/* The land round a plot, for the eye alone. */
#ifndef GEOMETRY_SURROUNDINGS_H
#define GEOMETRY_SURROUNDINGS_H

#include "geometry/height_field.h"

/* Adds ever wider rings in the plot's frame, from one step inside its edge out to the horizon.
 * Beyond the field the land is blurred, and levels off. */
void surroundings_add(const HeightField *field, const Plot *plot, Mesh *mesh);

#endif
