#include "frame/nesting/snow.h"

#include "base/array.h"
#include "frame/nesting/floors.h"

#include <stdlib.h>

/* A face whose normal rises less is not the top of the snow. */
static const double least_rise = 0.3;

/* Each vertex on a cut gets the mean normal of those of its triangles that are the top. */
static void smooth_cuts(Mesh *mesh, size_t first_triangle, size_t first_vertex,
                        const bool *is_cut) {
    for (size_t triangle = first_triangle; triangle < mesh->triangle_count; triangle++) {
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t vertex = mesh->triangles[triangle][corner];
            if (!is_cut[vertex - first_vertex]) {
                continue;
            }
            const Vec3 first = mesh_corner(mesh, triangle, 0);
            const Vec3 area = vec3_cross(vec3_subtract(mesh_corner(mesh, triangle, 1), first),
                                         vec3_subtract(mesh_corner(mesh, triangle, 2), first));
            if (area.z > least_rise * vec3_length(area)) {
                float *normal = mesh->normals[vertex];
                vec3_to_floats(vec3_add(vec3_from_floats(normal), area), normal);
            }
        }
    }
    mesh_normalise(mesh, first_vertex, mesh->vertex_count);
}

void snow_join(Mesh *joined, const GridPatch *patch, const Mesh *part) {
    const size_t first_vertex = joined->vertex_count;
    const size_t first_triangle = joined->triangle_count;
    bool *is_cut = array_new(part->vertex_count, sizeof *is_cut);
    mesh_append(joined, part, &patch->to_domain);
    mesh_reserve_normals(joined);
    joined->failed = joined->failed || !is_cut;
    if (is_cut && !joined->failed) {
        for (size_t vertex = 0; vertex < part->vertex_count; vertex++) {
            is_cut[vertex] = shown_floors_is_cut(patch, vec3_from_floats(part->positions[vertex]));
            const Vec3 normal =
                is_cut[vertex] ? vec3(0, 0, 0) : vec3_from_floats(part->normals[vertex]);
            vec3_to_floats(transform_direction(&patch->to_domain, normal),
                           joined->normals[first_vertex + vertex]);
        }
        smooth_cuts(joined, first_triangle, first_vertex, is_cut);
    }
    free(is_cut);
}
