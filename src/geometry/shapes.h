/* Simple solids as triangles, added to a mesh through a transform. */
#ifndef GEOMETRY_SHAPES_H
#define GEOMETRY_SHAPES_H

#include "geometry/mesh.h"

/* Enough for a sphere to lack only 0.2 % of its volume. */
enum { ROUND_SIDES = 96 };

enum {
    BOX_TRIANGLES = 4 * 4,
    CYLINDER_TRIANGLES = 4 * ROUND_SIDES,
    SPHERE_TRIANGLES = (ROUND_SIDES - 2) * ROUND_SIDES
};

/* Regular, of height 1, standing on the origin. `radius` is that of its corners. */
void shape_add_prism(Mesh *mesh, const Transform *transform, double radius, int sides);

/* The origin is the middle of its base. */
void shape_add_box(Mesh *mesh, const Transform *transform, Vec3 size);

/* The origin is its centre. */
void shape_add_sphere(Mesh *mesh, const Transform *transform, double radius);

/* It rests on the origin: on its base if the axis is z, else on its side. */
void shape_add_cylinder(Mesh *mesh, const Transform *transform, double radius, double height,
                        int axis);

#endif
