#include "geometry/voxels.h"

#include "geometry/faces.h"
#include "geometry/floors.h"

#include <stdlib.h>

static double air_in_cells(const Lattice *lattice) {
    double links = 0;
    for (size_t index = 0; index < cell_count(lattice->size); index++) {
        const CutCell *cell = lattice_cut_cell(lattice, index);
        links += lattice->cells[index] == PLAIN_AIR ? CELL_SAMPLES : 0;
        for (int sample = 0; cell && sample < CELL_SAMPLES; sample++) {
            if (samples_have(&cell->air, sample)) {
                links += lattice_reach(cell, sample, BELOW) + lattice_reach(cell, sample, ABOVE);
            }
        }
    }
    return links / CELL_SAMPLES;
}

bool voxels_make(Voxels *voxels, const VoxelShape *shape, const Mesh *mesh) {
    *voxels = (Voxels){.shape = *shape};
    Lattice lattice;
    const bool done = lattice_cut(&lattice, shape->size, shape->cell, mesh) &&
                      lattice_flood(&lattice) && faces_find(voxels, &lattice) &&
                      floors_find(voxels, &lattice);
    if (done) {
        const double solid_cells = (double)cell_count(shape->size) - air_in_cells(&lattice);
        voxels->solid_volume = fmax(solid_cells, 0) * pow(shape->cell, 3);
    }
    lattice_free(&lattice);
    return done;
}

void voxels_keep_only_floors(Voxels *voxels) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        free(voxels->open[axis]);
        voxels->open[axis] = NULL;
    }
    free(voxels->marks);
    voxels->marks = NULL;
}

void voxels_free(Voxels *voxels) {
    voxels_keep_only_floors(voxels);
    free(voxels->floors);
    free(voxels->first_floor);
    *voxels = (Voxels){0};
}
