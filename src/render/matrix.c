#include "render/matrix.h"

#include <cglm/cglm.h>
#include <string.h>

static Matrix seen_from(Pose pose, mat4 projection) {
    mat4 view;
    mat4 product;
    glm_look(pose.eye, pose.forward, pose.up, view);
    glm_mat4_mul(projection, view, product);
    Matrix matrix;
    memcpy(matrix.columns, product, sizeof matrix.columns);
    return matrix;
}

Matrix matrix_perspective(Pose pose, Frustum frustum) {
    mat4 projection;
    glm_perspective(2 * atanf(frustum.height / 2), frustum.width / frustum.height, frustum.nearest,
                    frustum.farthest, projection);
    return seen_from(pose, projection);
}

Matrix matrix_parallel(Pose pose, Frustum frustum) {
    const float right = frustum.width / 2;
    const float top = frustum.height / 2;
    mat4 projection;
    glm_ortho(-right, right, -top, top, frustum.nearest, frustum.farthest, projection);
    return seen_from(pose, projection);
}
