#include "geometry/voxels/roofs.h"

#include "base/array.h"

#include <stdlib.h>

/* A triangle takes a floor from an earlier one only if it is nearer by this many cells. */
static const double clear_lead = 1e-3;

typedef struct Search {
    const Voxels *voxels;
    size_t *triangles;
    double *misses; /* how near, in cells, a triangle must come to take each floor */
} Search;

/* Twice the signed area in plan. */
static double area_of(Vec3 a, Vec3 b, Vec3 c) {
    return vec3_cross(vec3_subtract(b, a), vec3_subtract(c, a)).z;
}

/* The height of a triangle over a point, or NaN if it is not over it. */
static double height_over(const Vec3 corners[3], Vec3 point) {
    const double whole = area_of(corners[0], corners[1], corners[2]);
    double height = 0;
    for (int corner = 0; corner < 3; corner++) {
        const double weight =
            area_of(point, corners[(corner + 1) % 3], corners[(corner + 2) % 3]) / whole;
        height += isfinite(weight) && weight > -1e-9 ? weight * corners[corner].z : NAN;
    }
    return height;
}

static void offer_triangle(const Search *search, const Mesh *mesh, size_t triangle) {
    const Voxels *voxels = search->voxels;
    Vec3 corners[3];
    for (int corner = 0; corner < 3; corner++) {
        corners[corner] = vec3_scale(mesh_corner(mesh, triangle, corner), 1 / voxels->shape.cell);
    }
    const Columns under = voxels_columns_under(voxels, corners, COUNT_OF(corners));
    for (int y = under.first[AXIS_Y]; y < under.end[AXIS_Y]; y++) {
        for (int x = under.first[AXIS_X]; x < under.end[AXIS_X]; x++) {
            const double height = height_over(corners, lattice_centre_line(x, y));
            const size_t *first = &voxels->first_floor[voxels_column(voxels, x, y)];
            for (size_t floor = first[0]; floor < first[1]; floor++) {
                const double miss = fabs(voxels->floors[floor].height - height);
                if (miss < search->misses[floor]) {
                    search->misses[floor] = miss - clear_lead;
                    search->triangles[floor] = triangle;
                }
            }
        }
    }
}

size_t *roofs_find(const Voxels *voxels, const Mesh *mesh) {
    const Search search = {voxels, array_new(voxels->floor_count, sizeof(size_t)),
                           array_new(voxels->floor_count, sizeof(double))};
    if (!search.triangles || !search.misses) {
        free(search.triangles);
        free(search.misses);
        return NULL;
    }
    for (size_t floor = 0; floor < voxels->floor_count; floor++) {
        search.triangles[floor] = NO_TRIANGLE;
        search.misses[floor] = FLOOR_TOLERANCE;
    }
    for (size_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        offer_triangle(&search, mesh, triangle);
    }
    free(search.misses);
    return search.triangles;
}
