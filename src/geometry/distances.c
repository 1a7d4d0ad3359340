#include "geometry/distances.h"

#include "base/array.h"
#include "geometry/nearness.h"
#include "geometry/voxels/voxels.h"

#include <stdlib.h>
#include <string.h>

/* Lengths here are in spacings, which are half a cell unless that would make too many nodes. */
enum { BAND = 3, MARGIN = BAND + 1 };
static const double least_half_thickness = 1.5;
static const double most_nodes = 4e6;

/* Puts the ends of a flat solid too far from its plane to count. */
static const double flat_stretch = 1000;

static void lay_out(Distances *distances, const Bounds *bounds, double cell, bool is_flat) {
    Vec3 nodes;
    distances->spacing = cell / 2 / 1.25;
    do {
        distances->spacing *= 1.25;
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            const double length = bounds->high.at[axis] - bounds->low.at[axis];
            const bool is_plane = is_flat && axis == AXIS_Y;
            nodes.at[axis] = is_plane ? 1 : ceil(length / distances->spacing) + 2 * MARGIN + 1;
            distances->origin.at[axis] =
                is_plane ? cell / 2
                         : bounds->low.at[axis] +
                               (length - (nodes.at[axis] - 1) * distances->spacing) / 2;
        }
    } while (nodes.x * nodes.y * nodes.z > most_nodes);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        distances->size[axis] = (int)nodes.at[axis];
    }
}

/* The nodes are then the centres of cells of size 1. */
static Mesh in_spacings(const Distances *distances, const Mesh *mesh, bool is_flat) {
    Mesh scaled = {0};
    for (size_t index = 0; index < mesh->vertex_count; index++) {
        Vec3 at = vec3_subtract(vec3_from_floats(mesh->positions[index]), distances->origin);
        at.y *= is_flat ? flat_stretch : 1;
        mesh_add_vertex(&scaled,
                        vec3_add(vec3_scale(at, 1 / distances->spacing), vec3(0.5, 0.5, 0.5)));
    }
    for (size_t index = 0; index < mesh->triangle_count; index++) {
        const uint32_t *corners = mesh->triangles[index];
        mesh_add_triangle(&scaled, corners[0], corners[1], corners[2]);
    }
    return scaled;
}

static void approach(Distances *distances, const Triangle *triangle) {
    const Bounds near = bounds_round(triangle->corners, 3, BAND);
    int first[AXIS_COUNT];
    int count[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        first[axis] = (int)clamp(round(near.low.at[axis]), 0, distances->size[axis]);
        count[axis] = (int)clamp(round(near.high.at[axis]), 0, distances->size[axis]) - first[axis];
    }
    for (int step[AXIS_COUNT] = {0}; cell_count(count) && step[AXIS_Z] < count[AXIS_Z];
         cell_next(count, step)) {
        const int node[] = {first[0] + step[0], first[1] + step[1], first[2] + step[2]};
        const Vec3 point = vec3(node[0] + 0.5, node[1] + 0.5, node[2] + 0.5);
        float *least = &distances->at[cell_index(distances->size, node)];
        *least = fminf(*least,
                       (float)vec3_length(vec3_subtract(triangle_nearest(triangle, point), point)));
    }
}

static void least_along(const int size[AXIS_COUNT], int axis, const float *from, float *to) {
    const ptrdiff_t stride = (ptrdiff_t)cell_stride(size, axis);
    for (int node[AXIS_COUNT] = {0}; node[AXIS_Z] < size[AXIS_Z]; cell_next(size, node)) {
        const ptrdiff_t index = (ptrdiff_t)cell_index(size, node);
        to[index] = from[index];
        for (int step = -min_int(BAND, node[axis]); step <= BAND && node[axis] + step < size[axis];
             step++) {
            to[index] = fminf(to[index], from[index + step * stride]);
        }
    }
}

/* A part is thin where nothing near it lies deep inside. */
static void thicken(Distances *distances, float *deepest, float *spare, double cell) {
    least_along(distances->size, AXIS_X, distances->at, deepest);
    least_along(distances->size, AXIS_Y, deepest, spare);
    least_along(distances->size, AXIS_Z, spare, deepest);
    for (size_t index = 0; index < cell_count(distances->size); index++) {
        const double growth = clamp(deepest[index] + least_half_thickness, 0, least_half_thickness);
        distances->at[index] = (float)((distances->at[index] - growth) * distances->spacing / cell);
    }
}

bool distances_make(Distances *distances, const Mesh *mesh, double cell, bool is_flat) {
    const Bounds bounds = mesh_bounds(mesh, 0);
    lay_out(distances, &bounds, cell, is_flat);
    const size_t count = cell_count(distances->size);
    VoxelShape shape = {.cell = 1};
    memcpy(shape.size, distances->size, sizeof shape.size);
    Mesh scaled = in_spacings(distances, mesh, is_flat);
    float *shares = scaled.failed ? NULL : voxels_solid_shares(&shape, &scaled);
    float *spare = array_new(count, sizeof *spare);
    distances->at = array_new(count, sizeof *distances->at);
    const bool done = shares && spare && distances->at;
    if (done) {
        for (size_t index = 0; index < count; index++) {
            distances->at[index] = BAND;
        }
        for (size_t index = 0; index < scaled.triangle_count; index++) {
            const Triangle triangle = mesh_triangle(&scaled, index);
            approach(distances, &triangle);
        }
        for (size_t index = 0; index < count; index++) {
            distances->at[index] *= shares[index] > 0.5 ? -1 : 1;
        }
        thicken(distances, shares, spare, cell);
    }
    free(spare);
    free(shares);
    mesh_free(&scaled);
    return done;
}
