#include "geometry/voxels/floor_samples.h"

static bool is_air(const Lattice *lattice, int x, int y, int z, const CutCell **cut, int *number) {
    const size_t index = cell_index(lattice->size, (int[]){x / SAMPLES, y / SAMPLES, z / SAMPLES});
    *cut = lattice_cut_cell(lattice, index);
    *number = sample_number(x % SAMPLES, y % SAMPLES, z % SAMPLES);
    return *cut ? samples_have(&(*cut)->air, *number) : lattice->cells[index] == PLAIN_AIR;
}

Sample floors_sample(const Voxels *voxels, const Lattice *lattice, int x, int y, int z) {
    const CutCell *cut = NULL;
    int number = 0;
    Sample sample = {.is_air = is_air(lattice, x, y, z, &cut, &number)};
    if (sample.is_air) {
        sample.floor = z + 0.5 - lattice_reach(cut, number, BELOW);
        sample.has_floor =
            (cut && cut->surface[BELOW][number]) ||
            (z == 0 ? voxels->shape.has_ground : !is_air(lattice, x, y, z - 1, &cut, &number));
    }
    return sample;
}
