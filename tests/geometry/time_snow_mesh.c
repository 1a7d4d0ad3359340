/* A benchmark, not a test: the time to mesh wavy snow in 256^3, whole and after a change.
 * It prints JSON, and writes the depths as floats to the file that it is given. */
#include "base/system/system.h"
#include "geometry/snow_mesh.h"

#include <stdio.h>

/* Three of the 256 blocks are over 1 % of them, and cost most if they lie apart. */
enum { CELLS = 256, BLOCK = 16, CHANGED_BLOCKS = 3, REPEATS = 15 };

static void lay_waves(const Voxels *voxels, float *depths) {
    for (size_t index = 0; index < voxels->floor_count; index++) {
        const int *cell = voxels->floors[index].cell;
        depths[index] = (float)(128 + 20 * sin(cell[AXIS_X] / 24.0) * cos(cell[AXIS_Y] / 30.0));
    }
}

static void heap_on_blocks(const Voxels *voxels, float *depths) {
    for (int block = 0; block < CHANGED_BLOCKS; block++) {
        const int corner = (5 * block + 2) * BLOCK;
        for (int index = 0; index < BLOCK * BLOCK; index++) {
            const size_t column =
                voxels_column(voxels, corner + index % BLOCK, corner + index / BLOCK);
            depths[voxels->first_floor[column]] += 1.3F;
        }
    }
}

static double least_seconds(SnowMesh *blanket, const Voxels *voxels, const SnowMesh *earlier) {
    double least = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const double start = system_seconds();
        snow_mesh_make(blanket, voxels, earlier);
        least = fmin(least, system_seconds() - start);
    }
    return least;
}

static bool save(const char *path, const float *depths, size_t count) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    const bool is_whole = fwrite(depths, sizeof *depths, count, file) == count;
    return fclose(file) == 0 && is_whole;
}

int main(int count, char **arguments) {
    const VoxelShape shape = {{CELLS, CELLS, CELLS}, .cell = 1, .has_ground = true};
    const Mesh no_solids = {0};
    Voxels voxels = {0};
    SnowMesh first = {0};
    SnowMesh second = {0};
    bool done = voxels_make(&voxels, &shape, &no_solids) &&
                snow_mesh_fit(&first, voxels.floor_count) &&
                snow_mesh_fit(&second, voxels.floor_count);
    if (done) {
        lay_waves(&voxels, first.depths);
        lay_waves(&voxels, second.depths);
        heap_on_blocks(&voxels, second.depths);
        const double whole = least_seconds(&first, &voxels, NULL);
        const double update = least_seconds(&second, &voxels, &first);
        printf("{\"cells\": %d, \"triangles\": %zu, \"whole\": %g, \"update\": %g}\n", CELLS,
               first.contour.mesh.triangle_count, whole, update);
        done =
            second.is_made && (count < 2 || save(arguments[1], first.depths, voxels.floor_count));
    }
    snow_mesh_free(&first);
    snow_mesh_free(&second);
    voxels_free(&voxels);
    return !done;
}
