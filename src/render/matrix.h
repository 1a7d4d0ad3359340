/* Projections. The only door to cglm, whose type `vec3` cannot meet base's function of that name.
 */
#ifndef RENDER_MATRIX_H
#define RENDER_MATRIX_H

/* From the world to clip space, laid out as GLSL's mat4. */
typedef struct Matrix {
    float columns[4][4];
} Matrix;

typedef struct Pose {
    float eye[3], forward[3], up[3];
} Pose;

/* What is seen: a rectangle about the line of sight, and a range of distances along it. In
 * perspective the rectangle is that at a distance of 1. */
typedef struct Frustum {
    float width, height, nearest, farthest;
} Frustum;

Matrix matrix_perspective(Pose pose, Frustum frustum);
Matrix matrix_parallel(Pose pose, Frustum frustum);

#endif
