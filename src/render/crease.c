#include "render/crease.h"

#include "base/array.h"
#include "render/world_layout.h"

#include <stdlib.h>

static const double crease_degrees = 35;

/* Smoothing takes time as the square of the corners at one place. Past this many they stay flat. */
enum { MOST_SHARED_CORNERS = 256 };

typedef struct Corner {
    float position[3];
    float face_normal[3];
    size_t vertex;
} Corner;

static int compare_positions(const void *first, const void *second) {
    const float *a = ((const Corner *)first)->position;
    const float *b = ((const Corner *)second)->position;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (a[axis] != b[axis]) {
            return a[axis] < b[axis] ? -1 : 1;
        }
    }
    return 0;
}

static void unpack_triangle(const flurry_mesh *mesh, size_t triangle, SolidVertex *vertices,
                            Corner *corners) {
    const Vec3 first = mesh_corner(mesh, triangle, 0);
    const Vec3 normal = vec3_unit(vec3_cross(vec3_subtract(mesh_corner(mesh, triangle, 1), first),
                                             vec3_subtract(mesh_corner(mesh, triangle, 2), first)));
    for (size_t corner = 0; corner < 3; corner++) {
        const size_t index = 3 * triangle + corner;
        const Vec3 position = mesh_corner(mesh, triangle, corner);
        corners[index].vertex = index;
        vec3_to_floats(position, corners[index].position);
        vec3_to_floats(normal, corners[index].face_normal);
        vec3_to_floats(position, vertices[index].position);
        vec3_to_floats(normal, vertices[index].normal);
        for (size_t channel = 0; channel < 3; channel++) {
            vertices[index].colour[channel] = mesh->colours[3 * triangle + channel] / 255.0F;
        }
    }
}

static void smooth_shared(const Corner *corners, size_t count, SolidVertex *vertices) {
    const double least_agreement = cos_degrees(crease_degrees);
    for (size_t index = 0; index < count; index++) {
        const Vec3 own = vec3_from_floats(corners[index].face_normal);
        Vec3 sum = vec3(0, 0, 0);
        for (size_t other = 0; other < count; other++) {
            const Vec3 normal = vec3_from_floats(corners[other].face_normal);
            const double agreement = vec3_dot(own, normal);
            if (fabs(agreement) > least_agreement) {
                sum = vec3_add(sum, vec3_scale(normal, copysign(1, agreement)));
            }
        }
        vec3_to_floats(vec3_unit(sum), vertices[corners[index].vertex].normal);
    }
}

SolidVertex *crease_mesh(const flurry_mesh *mesh) {
    const size_t count = 3 * mesh->triangle_count;
    SolidVertex *vertices = array_new(count, sizeof *vertices);
    Corner *corners = array_new(count, sizeof *corners);
    if (!vertices || !corners) {
        free(vertices);
        free(corners);
        return NULL;
    }
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        unpack_triangle(mesh, triangle, vertices, corners);
    }
    qsort(corners, count, sizeof *corners, compare_positions);
    for (size_t first = 0, end = 0; first < count; first = end) {
        do {
            end++;
        } while (end < count && compare_positions(&corners[first], &corners[end]) == 0);
        if (end - first <= MOST_SHARED_CORNERS) {
            smooth_shared(&corners[first], end - first, vertices);
        }
    }
    free(corners);
    return vertices;
}
