#include "geometry/marching_cubes.h"

#include "base/array.h"
#include "geometry/cube_cases.h"

#include <stdlib.h>

typedef struct March {
    const int *size;
    PlaceVertex *place;
    const void *context;
    Mesh *mesh;
    /* One more than the vertex on each edge that starts in the last two planes of nodes. An entry
     * is left over from two planes earlier if it is not above that plane's `stale`. */
    uint32_t (*vertices)[AXIS_COUNT];
    uint32_t stale[2];
} March;

static uint32_t vertex_on(March *march, const int cube[AXIS_COUNT], int pattern, int edge) {
    const int axis = edge / CUBE_CORNERS;
    const int corner = edge % CUBE_CORNERS;
    int node[] = {cube[0] + (corner & 1), cube[1] + (corner >> 1 & 1), cube[2] + (corner >> 2)};
    const int plane = node[AXIS_Z] % 2;
    const size_t row = (size_t)plane * march->size[AXIS_Y] + node[AXIS_Y];
    uint32_t *entry = &march->vertices[row * march->size[AXIS_X] + node[AXIS_X]][axis];
    if (*entry <= march->stale[plane]) {
        const bool starts_inside = pattern >> corner & 1;
        node[axis] += !starts_inside;
        const Vec3 position = march->place(march->context, node, axis, starts_inside ? 1 : -1);
        *entry = 1 + mesh_add_vertex(march->mesh, position);
    }
    return *entry - 1;
}

static void march_row(March *march, const uint8_t *row, int y, int z) {
    const size_t width = (size_t)march->size[AXIS_X];
    const size_t plane = width * march->size[AXIS_Y];
    int pattern = 0;
    for (size_t x = 0; x < width; x++) {
        const int far_corners =
            row[x] << 1 | row[x + width] << 3 | row[x + plane] << 5 | row[x + plane + width] << 7;
        pattern = (pattern >> 1 & 0x55) | far_corners;
        const CubeCase *shape = &cube_cases[pattern];
        const int cube[] = {(int)x - 1, y, z};
        for (int triangle = 0; x > 0 && triangle < shape->count; triangle++) {
            uint32_t corners[3];
            for (int corner = 0; corner < 3; corner++) {
                corners[corner] = vertex_on(march, cube, pattern, shape->edges[triangle][corner]);
            }
            mesh_add_triangle(march->mesh, corners[0], corners[1], corners[2]);
        }
    }
}

void marching_cubes(const uint8_t *inside, const int size[AXIS_COUNT], PlaceVertex *place,
                    const void *context, Mesh *mesh) {
    const size_t plane = (size_t)size[AXIS_X] * size[AXIS_Y];
    March march = {size, place, context, mesh, array_new(2 * plane, sizeof *march.vertices), {0}};
    mesh->failed = mesh->failed || !march.vertices;
    for (int z = 0; !mesh->failed && z + 1 < size[AXIS_Z]; z++) {
        march.stale[(z + 1) % 2] = (uint32_t)mesh->vertex_count;
        for (int y = 0; y + 1 < size[AXIS_Y]; y++) {
            march_row(&march, inside + z * plane + (size_t)y * size[AXIS_X], y, z);
        }
    }
    free(march.vertices);
}
