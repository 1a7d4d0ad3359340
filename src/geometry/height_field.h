/* The ground, as heights on a lattice. */
#ifndef GEOMETRY_HEIGHT_FIELD_H
#define GEOMETRY_HEIGHT_FIELD_H

#include "geometry/mesh.h"

typedef struct HeightField {
    int columns, rows;
    float *heights; /* row by row, each at its pixel's centre; it has no gaps */
    /* From (column, row, height), counted from the first pixel's outer corner, to the world. */
    Transform to_world;
    Transform from_world;
} HeightField;

/* Bilinear between a lattice's values, and level beyond the outermost. In pixels from the first
 * one's outer corner. */
double heights_between(const float *heights, int columns, int rows, double column, double row);

/* The world height of the ground under or over a point. */
double height_field_at(const HeightField *field, Vec3 point);

/* The shorter edge of a pixel, in the world. */
double height_field_pixel(const HeightField *field);

/* In plan, a rectangle along the world's axes that the field covers wholly: all of it, unless it is
 * turned. In height, from its lowest point to its highest. */
Bounds height_field_bounds(const HeightField *field);

/* A rectangle of the ground, from the origin of a frame along its x and y. Its lattice has a point
 * in the middle of each step, and one at each end. */
typedef struct Plot {
    Transform to_world; /* level, and in metres */
    double length[2];
    int steps[2]; /* with none along y, a strip with the heights of its middle line */
} Plot;

/* Widens the range from `low` to `high` to hold the world heights of a plot's lattice. */
void height_field_range(const HeightField *field, const Plot *plot, double *low, double *high);

/* Adds a plot as a sheet of triangles, in its own frame. */
void height_field_add_plot(const HeightField *field, const Plot *plot, Mesh *mesh);

#endif
