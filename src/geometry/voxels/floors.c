#include "geometry/voxels/floors.h"

#include "base/array.h"
#include "geometry/voxels/floor_samples.h"
#include "geometry/voxels/outlines.h"

#include <stdlib.h>

/* A surface this near the top of a cell belongs to the cell above. In cells. */
static const double boundary_tolerance = 2e-3;

typedef struct Finder {
    Voxels *voxels;
    const Lattice *lattice;
    int8_t *standing; /* for each cut cell: the layer of the centre sample that speaks for it */
} Finder;

static void mark_cell(const Finder *finder, const int cell[AXIS_COUNT], int layer) {
    const size_t index = cell_index(finder->lattice->size, cell);
    finder->voxels->marks[index] = layer < 0 ? VOXEL_SOLID : 0;
    if (finder->lattice->cells[index] >= 0) {
        finder->standing[finder->lattice->cells[index]] = (int8_t)layer;
    }
}

/* Of two floors in one cell, the upper is kept. */
static bool add_floor(Voxels *voxels, size_t column, Floor floor) {
    const size_t count = voxels->floor_count;
    if (count > voxels->first_floor[column] &&
        voxels->floors[count - 1].cell[AXIS_Z] == floor.cell[AXIS_Z]) {
        voxels->floor_count--;
    }
    if (!ARRAY_RESERVE(voxels->floors, voxels->floor_capacity, voxels->floor_count + 1)) {
        return false;
    }
    voxels->floors[voxels->floor_count++] = floor;
    return true;
}

/* Going up, so that a floor overrules the air beneath it in the same cell. */
static bool scan_cell(const Finder *finder, const int cell[AXIS_COUNT]) {
    Voxels *voxels = finder->voxels;
    const int x = cell[AXIS_X];
    const int y = cell[AXIS_Y];
    mark_cell(finder, cell, -1);
    for (int layer = 0; layer < SAMPLES; layer++) {
        const Sample sample =
            floors_sample(voxels, finder->lattice, x * SAMPLES + MIDDLE_SAMPLE,
                          y * SAMPLES + MIDDLE_SAMPLE, cell[AXIS_Z] * SAMPLES + layer);
        if (sample.has_floor) {
            const int z = (int)fmin(sample.floor / SAMPLES + boundary_tolerance, cell[AXIS_Z]);
            const Floor floor = {{x, y, z}, .height = (float)fmax(sample.floor / SAMPLES, z)};
            if (!add_floor(voxels, voxels_column(voxels, x, y), floor)) {
                return false;
            }
            /* A floor above a cell's last sample leaves that cell open, with no way in. */
            mark_cell(finder, floor.cell, SAMPLES);
        }
        if (sample.has_floor || (sample.is_air && layer == MIDDLE_SAMPLE)) {
            mark_cell(finder, cell, layer);
        }
    }
    return true;
}

/* A ledge under an overhang counts as part of the wall. It would otherwise get a whole column's
 * snow, wherever a centre line happened to meet it. */
static void drop_sheltered_ledges(const Finder *finder, size_t column) {
    Voxels *voxels = finder->voxels;
    const size_t end = voxels->floor_count;
    voxels->floor_count = voxels->first_floor[column];
    for (size_t at = voxels->first_floor[column]; at < end; at++) {
        const Floor floor = voxels->floors[at];
        if (at + 1 == end || !outlines_is_ledge(voxels, finder->lattice, &floor)) {
            voxels->floors[voxels->floor_count++] = floor;
            continue;
        }
        int cell[] = {floor.cell[AXIS_X], floor.cell[AXIS_Y], floor.cell[AXIS_Z]};
        for (; cell[AXIS_Z] < voxels->floors[at + 1].cell[AXIS_Z]; cell[AXIS_Z]++) {
            mark_cell(finder, cell, -1);
        }
    }
}

static bool scan_column(const Finder *finder, int x, int y) {
    const Lattice *lattice = finder->lattice;
    const size_t plane = cell_stride(lattice->size, AXIS_Z);
    size_t index = voxels_column(finder->voxels, x, y);
    for (int z = 0; z < lattice->size[AXIS_Z]; z++, index += plane) {
        const bool open_air = z > 0 && lattice->cells[index] == PLAIN_AIR &&
                              lattice->cells[index - plane] == PLAIN_AIR;
        if (lattice->cells[index] == PLAIN_SOLID) {
            finder->voxels->marks[index] = VOXEL_SOLID;
        } else if (!open_air && !scan_cell(finder, (int[]){x, y, z})) {
            return false;
        }
    }
    drop_sheltered_ledges(finder, voxels_column(finder->voxels, x, y));
    return true;
}

/* The samples of a cell that its flakes are taken to be among. */
static SampleSet flake_room(const Finder *finder, size_t index) {
    const CutCell *cut = lattice_cut_cell(finder->lattice, index);
    if (!cut) {
        return finder->voxels->marks[index] & VOXEL_SOLID ? (SampleSet){{0}}
                                                          : lattice_air(finder->lattice, index);
    }
    const int layer = (int)finder->standing[finder->lattice->cells[index]];
    SampleSet room = {{0}};
    if (layer >= 0 && layer < SAMPLES) {
        samples_add(&room, sample_number(MIDDLE_SAMPLE, MIDDLE_SAMPLE, layer));
    }
    return samples_spread(room, cut->cut);
}

static void mark_walls(const Finder *finder, int axis) {
    const Lattice *lattice = finder->lattice;
    const int *size = lattice->size;
    for (int cell[AXIS_COUNT] = {0}; cell[AXIS_Z] < size[AXIS_Z]; cell_next(size, cell)) {
        const size_t high = cell_index(size, cell);
        const size_t low = high - cell_stride(size, axis);
        if (cell[axis] == 0 || (lattice->cells[low] < 0 && lattice->cells[high] < 0)) {
            continue;
        }
        const SampleSet arriving = lattice_cross(lattice, low, flake_room(finder, low), axis, 1);
        if (samples_first(samples_and(arriving, flake_room(finder, high))) < 0) {
            finder->voxels->marks[high] |= VOXEL_WALL_X << axis;
        }
    }
}

bool floors_find(Voxels *voxels, const Lattice *lattice) {
    const int *size = lattice->size;
    const size_t columns = cell_stride(size, AXIS_Z);
    const Finder finder = {voxels, lattice, array_new(lattice->cut_count, 1)};
    voxels->marks = array_new(cell_count(size), 1);
    voxels->first_floor = array_new(columns + 1, sizeof *voxels->first_floor);
    bool done = finder.standing && voxels->marks && voxels->first_floor;
    for (size_t column = 0; done && column < columns; column++) {
        done = scan_column(&finder, (int)(column % size[AXIS_X]), (int)(column / size[AXIS_X]));
        voxels->first_floor[column + 1] = voxels->floor_count;
    }
    if (done) {
        mark_walls(&finder, AXIS_X);
        mark_walls(&finder, AXIS_Y);
        outlines_trace(voxels, lattice);
    }
    free(finder.standing);
    return done;
}
