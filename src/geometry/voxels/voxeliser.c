#include "geometry/voxels/voxels.h"

#include "base/array.h"
#include "geometry/voxels/faces.h"
#include "geometry/voxels/floors.h"

#include <stdlib.h>

static double air_in_cell(const Lattice *lattice, size_t index) {
    const CutCell *cell = lattice_cut_cell(lattice, index);
    double links = lattice->cells[index] == PLAIN_AIR ? CELL_SAMPLES : 0;
    for (int sample = 0; cell && sample < CELL_SAMPLES; sample++) {
        if (samples_have(&cell->air, sample)) {
            links += lattice_reach(cell, sample, BELOW) + lattice_reach(cell, sample, ABOVE);
        }
    }
    return links / CELL_SAMPLES;
}

static double air_in_own_cells(const Lattice *lattice) {
    double cells = 0;
    size_t index = 0;
    for (int cell[AXIS_COUNT] = {0}; cell[AXIS_Z] < lattice->size[AXIS_Z];
         cell_next(lattice->size, cell), index++) {
        cells += slab_owns(&lattice->slab, cell) ? air_in_cell(lattice, index) : 0;
    }
    return cells;
}

/* Until the floors are joined, the slab is voxelised as if it were the domain. */
bool voxels_make(Voxels *voxels, const VoxelShape *shape, const Mesh *mesh) {
    *voxels = (Voxels){.shape = *shape};
    slab_size(&shape->slab, shape->size, voxels->held);
    slab_size(&shape->slab, shape->size, voxels->shape.size);
    Lattice lattice;
    bool done = lattice_cut(&lattice, shape->size, &shape->slab, shape->cell, mesh) &&
                lattice_flood(&lattice) && faces_find(voxels, &lattice) &&
                floors_find(voxels, &lattice);
    double air = done ? air_in_own_cells(&lattice) : 0;
    lattice_free(&lattice);
    done = done && slab_sum(&shape->slab, &air) && floors_join_slabs(voxels, shape);
    voxels->solid_volume = fmax((double)cell_count(shape->size) - air, 0) * pow(shape->cell, 3);
    return done;
}

float *voxels_solid_shares(const VoxelShape *shape, const Mesh *mesh) {
    Lattice lattice;
    const bool done = lattice_cut(&lattice, shape->size, &shape->slab, shape->cell, mesh) &&
                      lattice_flood(&lattice);
    const size_t count = cell_count(lattice.size);
    const size_t plane = cell_stride(lattice.size, AXIS_Z);
    float *shares = done ? array_new(count, sizeof *shares) : NULL;
    for (size_t index = 0; shares && index < count; index++) {
        shares[index] = (float)(1 - air_in_cell(&lattice, index));
    }
    /* A cell's last sample reaches to a surface just beyond it, and so has air of the next cell. */
    for (size_t index = 0; shares && index < count; index++) {
        if (shares[index] < 0) {
            const size_t below = index >= plane ? index - plane : index;
            const size_t above = index + plane < count ? index + plane : index;
            shares[shares[below] > shares[above] ? below : above] += shares[index];
        }
    }
    for (size_t index = 0; shares && index < count; index++) {
        shares[index] = fmaxf(shares[index], 0);
    }
    lattice_free(&lattice);
    return shares;
}

Columns voxels_columns_under(const Voxels *voxels, const Vec3 *points, size_t count) {
    const Bounds bounds = bounds_round(points, count, 0);
    Columns columns;
    for (int axis = AXIS_X; axis <= AXIS_Y; axis++) {
        columns.first[axis] = (int)clamp(floor(bounds.low.at[axis]), 0, voxels->shape.size[axis]);
        columns.end[axis] = (int)clamp(ceil(bounds.high.at[axis]), 0, voxels->shape.size[axis]);
    }
    return columns;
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
