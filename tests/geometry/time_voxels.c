/* A benchmark, not a test: the processor time to voxelise a sphere of ever more triangles into
 * 256^3. */
#include "geometry/voxels/voxels.h"

#include <stdio.h>
#include <time.h>

enum { CELLS = 256 };

static const double radius = 110;

static Mesh sphere(int rings) {
    Mesh mesh = {0};
    const uint32_t width = 2 * rings + 1;
    for (int ring = 0; ring <= rings; ring++) {
        for (uint32_t step = 0; step < width; step++) {
            const double down = PI * ring / rings;
            const double round = PI * step / rings;
            const Vec3 way = vec3(sin(down) * cos(round), sin(down) * sin(round), cos(down));
            const uint32_t here =
                mesh_add_vertex(&mesh, vec3_add(vec3(128, 128, 128), vec3_scale(way, radius)));
            if (ring > 0 && step > 0) {
                mesh_add_triangle(&mesh, here - width - 1, here - 1, here);
                mesh_add_triangle(&mesh, here - width - 1, here, here - width);
            }
        }
    }
    return mesh;
}

int main(void) {
    const VoxelShape shape = {{CELLS, CELLS, CELLS}, .cell = 1, .has_ground = true};
    bool done = true;
    printf("triangles  seconds  volume, of the sphere's\n");
    for (int rings = 125; done && rings <= 1000; rings *= 2) {
        Mesh mesh = sphere(rings);
        Voxels voxels = {0};
        const clock_t start = clock();
        done = !mesh.failed && voxels_make(&voxels, &shape, &mesh);
        printf("%9zu  %7.2f  %.5f\n", mesh.triangle_count,
               (double)(clock() - start) / CLOCKS_PER_SEC,
               voxels.solid_volume / (4 * PI / 3 * pow(radius, 3)));
        voxels_free(&voxels);
        mesh_free(&mesh);
    }
    return !done;
}
